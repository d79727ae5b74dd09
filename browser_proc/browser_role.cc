#include "browser_proc/browser_role.h"

#include <algorithm>

#include "base/exit_status.h"
#include "base/strings.h"
#include "base/units.h"
#include "browser_proc/action_player.h"
#include "browser_proc/file_reader.h"
#include "browser_proc/peer.h"
#include "browser_proc/quiet_watch.h"
#include "proto/browser.pb.h"
#include "proto/settings.pb.h"

namespace browser {
namespace {

using base::ExitStatus;
using base::Method;
using base::RoleKind;

// How long a child may take over its last answers, apart from ipc.latency.
constexpr std::chrono::seconds kFlushDeadline(2);
constexpr std::chrono::seconds kScreenshotDeadline(30);

// "mouse down", "key up", ...
std::string NameOf(const proto::InputEvent& event) {
  std::string name = base::ToLower(proto::InputEvent::Type_Name(event.type()));
  std::ranges::replace(name, '_', ' ');
  return name;
}

class Browser : public Run, private Peer::Observer, private ActionPlayer::Delegate {
 public:
  Browser(base::Process& process, base::Launcher& launcher, proto::RunPlan plan, Shell& shell)
      : process_(process),
        plan_(std::move(plan)),
        shell_(shell),
        ui_(process.StartTaskRunner("ui")),
        context_{process, launcher, ui_, *this} {
    Adopt(Method::kRendererControl, renderer_);
    Adopt(Method::kNetworkControl, network_);
    Adopt(Method::kGpuControl, gpu_);
    // The renderer gets its services first, so that it has them when it is told to navigate.
    launcher.Connect(Method::kNetworkLoad, renderer_.id(), network_.id());
    launcher.Connect(Method::kGpuFrames, renderer_.id(), gpu_.id());
    launcher.Connect(Method::kRendererControl, base::kBrowserProcess, renderer_.id());
    launcher.Connect(Method::kNetworkControl, base::kBrowserProcess, network_.id());
    launcher.Connect(Method::kGpuControl, base::kBrowserProcess, gpu_.id());
  }

  void Interrupt() override {
    ui_.Post("interrupt", [this] { EndEarly("it was interrupted"); });
  }

 private:
  enum class Phase { kRunning, kFlushing, kTakingScreenshot, kAwaitingExits, kFinished };
  static constexpr int kChildren = 3;

  template <typename Child>
  void Adopt(Method method, Child& child) {
    process_.OnChannel(method, ui_, [&child](std::unique_ptr<base::Channel> channel) {
      child.Adopt(std::move(channel));
    });
  }

  base::TimePoint Now() const { return process_.clock().Now(); }
  const proto::Settings& settings() const { return process_.options().settings(); }
  bool node_loop() const { return process_.options().node_loop(); }
  base::Duration latency() const { return base::Duration(settings().ipc().latency()); }

  void DidConnect(Peer& /*peer*/) override {
    if (++connected_ == kChildren && phase_ == Phase::kRunning) Navigate();
  }

  void Navigate() {
    navigation_start_ = Now();
    trace::Mark(trace::MarkKind::kNavigationStart, {.detail = plan_.url()});
    renderer_.Send("navigate", [this](proto::BrowserToRenderer& message) {
      proto::Navigate& navigate = *message.mutable_navigate();
      navigate.set_url(plan_.url());
      navigate.set_working_directory(plan_.working_directory());
      navigate.set_start_time(base::ToWire(navigation_start_));
      for (const std::string& selector : player_.selectors()) {
        navigate.add_target_selectors(selector);
      }
    });
    network_.Send("serve local pages", [this](auto& message) {
      *message.mutable_serve_local_pages() = plan_.local_pages();
    });
    if (plan_.record_filmstrip()) {
      gpu_.Send("record filmstrip", [](auto& message) { message.mutable_record_filmstrip(); });
    }
    gpu_.Send("show renderer", [this](auto& message) {
      message.mutable_show_renderer()->set_process(renderer_.id());
    });
    if (plan_.has_time_limit()) {
      time_limit_->Set(navigation_start_ + base::Duration(plan_.time_limit()));
    }
    player_.DidStartNavigation(navigation_start_);
  }

  void OnRendererMessage(proto::RendererToBrowser& message) {
    switch (message.body_case()) {
      case proto::RendererToBrowser::kIdleReport:
        return quiet_watch_.DidReport(renderer_, message.idle_report());
      case proto::RendererToBrowser::kConsole:
        return Print(message.console());
      case proto::RendererToBrowser::kTargets:
        return player_.DidMoveTargets(message.targets());
      case proto::RendererToBrowser::kLoaded:
        return player_.DidLoad(Now() - latency());
      case proto::RendererToBrowser::kNavigationFailed:
        return Fail(ExitStatus::kBadInput, "the page could not be loaded",
                    message.navigation_failed().reason());
      case proto::RendererToBrowser::kHung:
        return DidHang(message.hung());
      case proto::RendererToBrowser::kFlushed:
        if (phase_ == Phase::kFlushing) TakeScreenshot();
        return;
      case proto::RendererToBrowser::kFileRequest:
        return ReadFile(message.file_request());
      case proto::RendererToBrowser::kExited:
        return DidExit(message.exited().status());
      default:
        return;
    }
  }

  void OnNetworkMessage(proto::NetworkToBrowser& message) {
    if (message.has_idle_report()) quiet_watch_.DidReport(network_, message.idle_report());
  }

  void OnGpuMessage(proto::GpuToBrowser& message) {
    if (phase_ == Phase::kFinished) return;
    if (message.has_idle_report()) {
      quiet_watch_.DidReport(gpu_, message.idle_report());
    } else if (message.has_filmstrip_frame()) {
      proto::FilmstripFrame& frame = *message.mutable_filmstrip_frame();
      frame.set_time(frame.time() - base::ToWire(navigation_start_));
      shell_.SaveFrame(frame);
    } else if (message.has_screenshot()) {
      outcome_.set_screenshot(std::move(*message.mutable_screenshot()->mutable_png()));
      Finish();
    }
  }

  void Print(const proto::ConsoleMessage& message) {
    if (phase_ > Phase::kFlushing) return;
    // Node says for itself how it ended.
    if (message.stream() == proto::ConsoleMessage::UNCAUGHT && !node_loop()) {
      RaiseStatus(ExitStatus::kPageError);
    }
    shell_.Print(message);
  }

  void ReadFile(const proto::FileRequest& request) {
    if (!storage_) return;
    storage_->Post("read file", [this, request] {
      AnswerFileRequest(plan_.file_root(), request, [this](proto::FileResult result) {
        renderer_.WaitForRoom();
        renderer_.Send("file result", [&result](auto& message) {
          *message.mutable_file_result() = std::move(result);
        });
      });
    });
  }

  void DidExit(int status) {
    if (!node_loop() || phase_ > Phase::kFlushing) return;
    RaiseStatus(static_cast<ExitStatus>(static_cast<uint8_t>(status)));
    if (!plan_.keep_open() && StopRunning("the script exited")) Finish();
  }

  void SendInput(const proto::InputEvent& event) override {
    renderer_.Send(NameOf(event), [&event](auto& message) { *message.mutable_input() = event; });
  }

  void PlayerDidRest() override { quiet_watch_.Start(); }

  void ActionDidFail(const std::string& complaint) override {
    Complain(ExitStatus::kBadInput, complaint);
    EndEarly("an action failed");
  }

  void DidBecomeQuiet() {
    if (!player_.resting()) return;
    if (const auto complaint = player_.FindStranded()) return ActionDidFail(*complaint);
    if (!plan_.keep_open() && StopRunning("the page is quiet")) TakeScreenshot();
  }

  void DidHang(const proto::Hung& hung) {
    const std::string timeout = base::FormatDuration(base::Duration(settings().hang().timeout()));
    Fail(
        ExitStatus::kCrashed, "the page hung",
        base::StrCat("the page hung: one task", hung.task().empty() ? "" : " (" + hung.task() + ")",
                     " held the main thread for hang.timeout, ", timeout,
                     hung.stack().empty() ? "" : "\n", base::Trim(hung.stack(), "\n")));
  }

  void DidLose(Peer& peer, const std::string& why) override {
    Fail(ExitStatus::kCrashed, base::StrCat("the ", peer.name(), " process is gone"),
         base::StrCat("the ", peer.name(), " process ", why));
    if (phase_ == Phase::kFlushing && &peer == &renderer_) {
      TakeScreenshot();
    } else if (phase_ == Phase::kAwaitingExits ||
               (phase_ == Phase::kTakingScreenshot && &peer == &gpu_)) {
      Finish();
    }
  }

  // A run ends in steps: it stops, the renderer's last console lines come in, the GPU process takes
  // the screenshot, and the shell is told.

  void RaiseStatus(ExitStatus status) {
    outcome_.set_exit_status(std::max(outcome_.exit_status(), static_cast<int>(status)));
  }

  void Complain(ExitStatus status, const std::string& complaint) {
    RaiseStatus(status);
    outcome_.add_complaints(complaint);
  }

  void Fail(ExitStatus status, std::string_view reason, const std::string& complaint) {
    if (phase_ == Phase::kFinished) return;
    Complain(status, complaint);
    EndEarly(reason);
  }

  // `reason` completes "The run ended: ". Returns false if the run had already stopped.
  bool StopRunning(std::string_view reason) {
    if (phase_ != Phase::kRunning) return false;
    phase_ = Phase::kFlushing;
    trace::Mark(trace::MarkKind::kRunEnd, {.detail = reason});
    player_.Stop();
    quiet_watch_.Stop();
    time_limit_->Cancel();
    return true;
  }

  void EndEarly(std::string_view reason) {
    if (!StopRunning(reason)) return;
    if (connected_ < kChildren) return Finish();
    if (!renderer_.alive()) return TakeScreenshot();
    renderer_.Send("flush", [](auto& message) { message.mutable_flush(); });
    deadline_->Set(Now() + 2 * latency() + kFlushDeadline);
  }

  // The filmstrip's last frames come before the answer too.
  void TakeScreenshot() {
    phase_ = Phase::kTakingScreenshot;
    if (!gpu_.alive() || !(plan_.take_screenshot() || plan_.record_filmstrip())) return Finish();
    gpu_.Send("take screenshot", [](auto& message) { message.mutable_take_screenshot(); });
    deadline_->Set(Now() + 2 * latency() + kScreenshotDeadline);
  }

  void DidMissDeadline() {
    if (phase_ == Phase::kFlushing) {
      Complain(ExitStatus::kCrashed, "the renderer process does not answer");
      TakeScreenshot();
    } else if (phase_ == Phase::kTakingScreenshot) {
      Complain(ExitStatus::kCrashed, "the gpu process does not answer");
      Finish();
    }
  }

  void Finish() {
    deadline_->Cancel();
    // A child that is dying may be the real cause of whatever ended the run.
    const bool dying = renderer_.dying() || network_.dying() || gpu_.dying();
    phase_ = dying ? Phase::kAwaitingExits : Phase::kFinished;
    if (dying) return;
    // Posted, so that the work that ended the run is whole in the trace.
    ui_.Post(base::TaskRunner::kUnrecorded, [this] { shell_.Finish(outcome_); });
  }

  base::Process& process_;
  const proto::RunPlan plan_;
  Shell& shell_;
  base::TaskRunner& ui_;
  // Only a Node script may read files.
  base::TaskRunner* storage_ = node_loop() ? &process_.StartTaskRunner("storage") : nullptr;
  Peer::Context context_;

  Phase phase_ = Phase::kRunning;
  int connected_ = 0;
  base::TimePoint navigation_start_;
  proto::RunOutcome outcome_;
  ActionPlayer player_{process_, ui_, plan_, *this};
  std::unique_ptr<base::Alarm> time_limit_ =
      ui_.MakeAlarm("time limit", [this] { EndEarly("the time given with --for is over"); });
  std::unique_ptr<base::Alarm> deadline_ =
      ui_.MakeAlarm("answer overdue", [this] { DidMissDeadline(); });

  // The renderer has the most to load, so it is launched first.
  PeerOf<proto::BrowserToRenderer, proto::RendererToBrowser> renderer_{
      context_, RoleKind::kRenderer, [this](auto& message) { OnRendererMessage(message); }};
  PeerOf<proto::BrowserToNetwork, proto::NetworkToBrowser> network_{
      context_, RoleKind::kNetwork, [this](auto& message) { OnNetworkMessage(message); }};
  PeerOf<proto::BrowserToGpu, proto::GpuToBrowser> gpu_{
      context_, RoleKind::kGpu, [this](auto& message) { OnGpuMessage(message); }};
  QuietWatch quiet_watch_{process_, {&renderer_}, {&network_, &gpu_}, [this] { DidBecomeQuiet(); }};
};

}  // namespace

std::unique_ptr<Run> StartRole(base::Process& process, base::Launcher& launcher,
                               proto::RunPlan plan, Shell& shell) {
  return std::make_unique<Browser>(process, launcher, std::move(plan), shell);
}

}  // namespace browser
