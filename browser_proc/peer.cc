#include "browser_proc/peer.h"

#include "base/strings.h"
#include "base/units.h"

namespace browser {
namespace {

// A dying process closes its channels, and its launcher learns why it died, in either order.
constexpr std::chrono::milliseconds kWaitForExit(500);

}  // namespace

void Peer::AdoptChannels(Context& context, base::Method control) {
  context.process.OnChannel(control, context.ui, [&context](auto channel) {
    const auto peer = context.peers.find(channel->info().peer);
    if (peer != context.peers.end()) peer->second->Adopt(std::move(channel));
  });
}

Peer::Peer(Context& context, base::RoleKind kind, base::Method control, LossHandler on_loss)
    : context_(context),
      kind_(kind),
      on_loss_(std::move(on_loss)),
      exit_deadline_(context.ui.MakeAlarm("exit overdue", [this] { End(cause_of_death_); })),
      stop_deadline_(context.ui.MakeAlarm(
          "stopped for too long",
          [this] {
            const base::Duration deadline(context_.settings().process().deadline());
            End("was stopped and missed process.deadline, " + base::FormatDuration(deadline));
          })),
      id_(context.launcher.Launch(kind,
                                  [&ui = context.ui, weak = std::weak_ptr(self_)](std::string why) {
                                    ui.Post("process ended", [weak, why = std::move(why)] {
                                      if (const auto self = weak.lock()) (*self)->DidExit(why);
                                    });
                                  })) {
  context.peers[id_] = this;
  context.launcher.Connect(control, base::kBrowserProcess, id_);
  context.DidChange();
}

Peer::~Peer() {
  if (is_alive_ && context_.is_running()) context_.launcher.End(id_);
  context_.peers.erase(id_);
  context_.DidChange();
}

void Peer::Kill() {
  is_dying_ = true;
  context_.launcher.Kill(id_);
}

void Peer::Stop() {
  context_.launcher.Stop(id_);
  SetStopped(true);
}

void Peer::SetStopped(bool is_stopped) {
  if (std::exchange(is_stopped_, is_stopped) == is_stopped) return;
  const base::Duration deadline(context_.settings().process().deadline());
  stop_deadline_->Set(is_stopped ? context_.Now() + deadline : base::kNever);
  context_.DidChange();
}

// What it sent before it died is still read, up to the end of the channel.
void Peer::DidExit(std::string why) {
  if (is_channel_closed_) return End(why);
  ExpectExit("");
  has_exited_ = true;
  cause_of_death_ = std::move(why);
}

void Peer::DidCloseChannel() {
  is_channel_closed_ = true;
  if (has_exited_) return End(cause_of_death_);
  ExpectExit("sent a malformed message or broke off its channel");
}

void Peer::DidBreakOffWith(const Peer& other) {
  ExpectExit(base::StrCat("sent the ", other.name(), " process a malformed message"));
}

void Peer::ExpectExit(std::string otherwise) {
  is_dying_ = true;
  if (!cause_of_death_.empty()) return;
  cause_of_death_ = std::move(otherwise);
  exit_deadline_->Set(context_.Now() + context_.latency() + kWaitForExit);
}

void Peer::End(const std::string& why) {
  if (!std::exchange(is_alive_, false)) return;
  is_dying_ = true;
  trace::Mark(trace::MarkKind::kProcessGone,
              {.name = name(), .detail = why, .id = static_cast<uint64_t>(pid())});
  if (context_.is_running()) context_.launcher.End(id_);
  context_.ui.Post("process lost", [&context = context_, weak = std::weak_ptr(self_), why] {
    const auto self = weak.lock();
    if (!self) return;
    (*self)->is_dying_ = false;
    std::exchange((*self)->on_loss_, nullptr)(why);
    context.DidChange();
  });
}

void Peer::AskForIdleReport() {
  if (!std::exchange(owes_idle_report_, true)) SendIdleQuestion();
}

void Peer::DidReportIdle(proto::IdleReport report) {
  if (!std::exchange(owes_idle_report_, false)) return End("answered what nobody had asked");
  idle_report = std::move(report);
  context_.DidChange();
}

}  // namespace browser
