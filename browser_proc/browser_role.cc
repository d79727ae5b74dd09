#include "browser_proc/browser_role.h"

#include <algorithm>

#include "base/strings.h"
#include "browser_proc/action_player.h"
#include "browser_proc/messaging.h"
#include "browser_proc/plugins.h"
#include "browser_proc/quiet_watch.h"
#include "browser_proc/storage.h"
#include "browser_proc/tabs.h"

namespace browser {
namespace {

using base::ExitStatus;
using proto::Action;

// How long a child may take over its last answers, apart from ipc.latency.
constexpr std::chrono::seconds kFlushDeadline(2);
constexpr std::chrono::seconds kScreenshotDeadline(30);

// "mouse down", "key up", ...
std::string NameOf(const proto::InputEvent& event) {
  std::string name = base::ToLower(proto::InputEvent::Type_Name(event.type()));
  std::ranges::replace(name, '_', ' ');
  return name;
}

// Joins the parts, and takes the run from its start to its outcome.
class Browser : public LiveRun,
                private Context,
                private Renderers::Delegate,
                private ActionPlayer::Delegate {
 public:
  Browser(base::Process& browser, base::Launcher& child_launcher, proto::RunPlan run_plan,
          Shell& shell)
      : Context(browser, child_launcher, std::move(run_plan)), shell_(shell) {
    launcher.set_stop_handler([this](base::ProcessId id, bool is_stopped) {
      ui.Post(is_stopped ? "process stopped" : "process continued", [this, id, is_stopped] {
        if (peers.contains(id)) peers.at(id)->SetStopped(is_stopped);
      });
    });
    ui.Post("start", [this] { Start(); });
  }
  ~Browser() override { phase_ = Phase::kFinished; }

  void Interrupt(std::string reason) override {
    ui.Post("interrupt", [this, reason = std::move(reason)] { EndEarly(reason); });
  }

  void Play(const Action& action) override {
    ui.Post("user input", [this, action] {
      if (const auto complaint = player_.PlayNow(action)) Notify(*complaint);
    });
  }

 private:
  // A run ends in steps: it stops, the renderers' last messages come in, the profile is saved, the
  // GPU process takes the screenshot, and the shell is told.
  enum class Phase { kRunning, kFlushing, kSaving, kTakingScreenshot, kAwaitingExits, kFinished };

  bool node_loop() const { return process.options().node_loop(); }

  void Start() {
    renderers_.Start();  // First, as it has the most to load.
    services_.Start();
    navigation_start_ = tabs_.Start(player_.selectors());
    if (plan.has_time_limit()) {
      time_limit_->Set(navigation_start_ + base::Duration(plan.time_limit()));
    }
    player_.DidStartNavigation(navigation_start_);
  }

  // Messages

  bool OnMessage(const Page& page, proto::RendererToBrowser& message) override {
    if (message.has_console()) return Print(message.console());
    if (message.has_exited()) return DidExit(message.exited().status());
    if (message.has_start_plugin()) return page.tab != 0 && plugins_.Start(page);
    if (storage_.OnMessage(page, message)) return true;
    if (page.tab != 0 && tabs_.OnMessage(page, message)) {
      if (message.has_loaded() && page.tab == 1) player_.DidLoad(Now() - latency());
      player_.Resume();
      return true;
    }
    return messaging_.OnMessage(page, message);
  }

  void DidRemovePage(const Page& page, const std::string& why) override {
    storage_.DidRemovePage(page);
    messaging_.DidRemovePage(page);
    if (page.tab != 0) tabs_.DidRemovePage(page, why);
    player_.Resume();
  }

  void OnGpuMessage(proto::GpuToBrowser& message) {
    if (phase_ == Phase::kFinished) return;
    if (message.has_filmstrip_frame()) {
      proto::FilmstripFrame& frame = *message.mutable_filmstrip_frame();
      frame.set_time(frame.time() - base::ToWire(navigation_start_));
      shell_.SaveFrame(frame);
    } else if (message.has_screenshot() && phase_ == Phase::kTakingScreenshot) {
      outcome_.set_screenshot(std::move(*message.mutable_screenshot()->mutable_png()));
      Advance(Phase::kAwaitingExits);
    }
  }

  bool Print(const proto::ConsoleMessage& message) {
    if (message.stream() > proto::ConsoleMessage::UNCAUGHT) return false;
    if (phase_ > Phase::kFlushing) return true;
    // Node says for itself how it ended.
    if (message.stream() == proto::ConsoleMessage::UNCAUGHT && !node_loop()) {
      RaiseStatus(ExitStatus::kPageError);
    }
    shell_.Print(message);
    return true;
  }

  bool DidExit(int status) {
    if (!node_loop() || phase_ > Phase::kFlushing) return node_loop();
    RaiseStatus(static_cast<ExitStatus>(static_cast<uint8_t>(status)));
    if (!plan.keep_open() && StopRunning("the script exited")) Advance(Phase::kAwaitingExits);
    return true;
  }

  // Actions

  bool CanTakeInput() override { return tabs_.PageOf(tabs_.front_number()) != nullptr; }
  const proto::Targets* FindTargets() override { return tabs_.front_targets(); }

  void SendInput(const proto::InputEvent& event) override {
    const Page* page = tabs_.PageOf(tabs_.front_number());
    if (page) page->Send(NameOf(event), [&event](auto& out) { *out.mutable_input() = event; });
  }

  void Perform(const Action& action) override {
    if (std::cmp_greater(action.tab(), tabs_.count())) {
      return Notify(base::StrCat(action.place(), ": there is no tab ", action.tab()));
    }
    const int tab = action.tab() == 0 ? tabs_.front_number() : static_cast<int>(action.tab());
    if (action.verb() == Action::TAB) return tabs_.BringToFront(tab);
    if (action.verb() == Action::RELOAD) return tabs_.Reload();
    if (action.role().empty()) return tabs_.SetWindowHidden(action.verb() == Action::HIDE);

    const std::vector<Peer*> victims = FindVictims(action.role(), tab);
    if (victims.empty()) {
      Notify(base::StrCat(action.place(), ": tab ", tab, " has no ", action.role(), " process"));
    }
    for (Peer* victim : victims) action.verb() == Action::KILL ? victim->Kill() : victim->Stop();
  }

  std::vector<Peer*> FindVictims(const std::string& role, int tab) {
    if (role == "network") return {services_.network()};
    if (role == "gpu") return {services_.gpu()};
    const Page* page = tabs_.PageOf(tab);
    if (page && role == "renderer") return {page->renderer};
    if (page && role == "plugin") return plugins_.Of(*page);
    return {};
  }

  void PlayerDidRest() override { DidChange(); }

  void ActionDidFail(const std::string& complaint) override {
    Fail(ExitStatus::kBadInput, "an action failed", complaint);
  }

  // What the parts ask of the run

  bool is_running() const override { return phase_ == Phase::kRunning; }

  void Notify(const std::string& text) override {
    if (phase_ == Phase::kFinished) return;
    proto::ConsoleMessage message;
    message.set_stream(proto::ConsoleMessage::NOTICE);
    message.set_text("browsersim: " + text);
    shell_.Print(message);
  }

  void Fail(ExitStatus status, std::string_view reason, const std::string& complaint) override {
    Complain(status, complaint);
    EndEarly(reason);
  }

  void DidLoseTab(ExitStatus status, std::string_view reason,
                  const std::string& complaint) override {
    const bool can_go_on = tabs_.has_pages() || plan.keep_open() || player_.WillReload();
    if (!can_go_on || !is_running() || status == ExitStatus::kBadInput) {
      return Fail(status, reason, complaint);
    }
    RaiseStatus(status);
    Notify(complaint);
  }

  void DidChange() override {
    if (phase_ == Phase::kFinished || std::exchange(is_review_posted_, true)) return;
    ui.Post(base::TaskRunner::kUnrecorded, [this] {
      is_review_posted_ = false;
      Review();
    });
  }

  // Takes the next step of the run, if what it was waiting for has come.
  void Review() {
    switch (phase_) {
      case Phase::kRunning:
        if (plan.keep_open()) ShowState();
        if (!was_quiet_ && player_.resting() && !storage_.is_busy() && LookForQuiet(*this)) {
          DidBecomeQuiet();
        }
        return;
      case Phase::kFlushing:
        return renderers_.is_flushing() ? void() : Advance(Phase::kSaving);
      case Phase::kSaving:
        return storage_.is_busy() ? void() : Advance(Phase::kTakingScreenshot);
      case Phase::kTakingScreenshot:
        return services_.gpu() && wants_screenshot() ? void() : Advance(Phase::kAwaitingExits);
      case Phase::kAwaitingExits:
        // A child that is dying may be the real cause of whatever ended the run.
        if (std::ranges::any_of(peers, [](const auto& peer) { return peer.second->is_dying(); })) {
          return;
        }
        phase_ = Phase::kFinished;
        return shell_.Finish(outcome_);
      case Phase::kFinished:
        return;
    }
  }

  void ShowState() {
    proto::BrowserState state;
    tabs_.Describe(state);
    for (const auto& [id, peer] : peers) {
      proto::BrowserState::Process& out = *state.add_processes();
      out.set_role(peer->name());
      out.set_pid(peer->pid());
      out.set_is_spare(peer->is_spare);
      out.set_is_stopped(peer->is_stopped());
    }
    std::string bytes = state.SerializeAsString();
    if (std::exchange(shown_state_, bytes) != bytes) shell_.ShowState(state);
  }

  // The end of the run

  void DidBecomeQuiet() {
    was_quiet_ = true;
    if (const auto complaint = player_.FindStranded()) return ActionDidFail(*complaint);
    if (!plan.keep_open() && StopRunning("the page is quiet")) Advance(Phase::kSaving);
  }

  void RaiseStatus(ExitStatus status) {
    outcome_.set_exit_status(std::max(outcome_.exit_status(), static_cast<int>(status)));
  }

  void Complain(ExitStatus status, const std::string& complaint) {
    RaiseStatus(status);
    outcome_.add_complaints(complaint);
  }

  // `reason` completes "The run ended: ". Returns false if the run had already stopped.
  bool StopRunning(std::string_view reason) {
    if (!is_running()) return false;
    phase_ = Phase::kFlushing;
    trace::Mark(trace::MarkKind::kRunEnd, {.detail = reason});
    player_.Stop();
    time_limit_->Cancel();
    return true;
  }

  void EndEarly(std::string_view reason) {
    if (StopRunning(reason)) Advance(Phase::kFlushing);
  }

  // The filmstrip's last frames come before the answer too.
  bool wants_screenshot() const { return plan.take_screenshot() || plan.record_filmstrip(); }

  void Advance(Phase phase) {
    phase_ = phase;
    deadline_->Cancel();
    if (phase == Phase::kFlushing) {
      renderers_.Flush();
      deadline_->Set(Now() + 2 * latency() + kFlushDeadline);
    } else if (phase == Phase::kSaving) {
      storage_.Flush();
    } else if (phase == Phase::kTakingScreenshot && services_.gpu() && wants_screenshot()) {
      services_.gpu()->Send("take screenshot", [](auto& out) { out.mutable_take_screenshot(); });
      deadline_->Set(Now() + 2 * latency() + kScreenshotDeadline);
    }
    DidChange();
  }

  void DidMissDeadline() {
    const bool is_flushing = phase_ == Phase::kFlushing;
    Complain(ExitStatus::kCrashed,
             base::StrCat("the ", is_flushing ? "renderer" : "gpu", " process does not answer"));
    Advance(is_flushing ? Phase::kSaving : Phase::kAwaitingExits);
  }

  Shell& shell_;
  Phase phase_ = Phase::kRunning;
  bool is_review_posted_ = false;
  bool was_quiet_ = false;
  base::TimePoint navigation_start_;
  std::string shown_state_;
  proto::RunOutcome outcome_;
  ActionPlayer player_{process, ui, plan, *this};
  std::unique_ptr<base::Alarm> time_limit_ =
      ui.MakeAlarm("time limit", [this] { EndEarly("the time given with --for is over"); });
  std::unique_ptr<base::Alarm> deadline_ =
      ui.MakeAlarm("answer overdue", [this] { DidMissDeadline(); });

  Services services_{*this, [this](auto& message) { OnGpuMessage(message); }};
  Renderers renderers_{*this, services_, *this};
  Tabs tabs_{*this, services_, renderers_};
  Plugins plugins_{*this, services_};
  Storage storage_{*this, renderers_, shell_};
  Messaging messaging_{renderers_};
};

}  // namespace

std::unique_ptr<LiveRun> StartRole(base::Process& process, base::Launcher& launcher,
                                   proto::RunPlan plan, Shell& shell) {
  return std::make_unique<Browser>(process, launcher, std::move(plan), shell);
}

}  // namespace browser
