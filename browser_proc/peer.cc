#include "browser_proc/peer.h"

namespace browser {
namespace {

// A dying process closes its channel a moment before its launcher learns why it died.
constexpr std::chrono::milliseconds kWaitForExitReason(500);

}  // namespace

Peer::Peer(const Context& context, base::RoleKind kind)
    : context_(context),
      kind_(kind),
      exit_deadline_(
          context.ui.MakeAlarm("channel lost", [this] { Lose("broke off its channel"); })),
      id_(context.launcher.Launch(kind, [this](std::string why) {
        context_.ui.Post("process ended", [this, why = std::move(why)] { Lose(why); });
      })) {}

void Peer::DidOpenChannel() {
  connected_ = true;
  if (early_exit_) return Lose(*early_exit_);
  context_.observer.DidConnect(*this);
}

void Peer::DidCloseChannel() {
  channel_closed_ = true;
  exit_deadline_->Set(context_.browser.clock().Now() + kWaitForExitReason);
}

void Peer::Lose(const std::string& why) {
  if (!connected_) {
    early_exit_ = why;
    return;
  }
  if (!std::exchange(alive_, false)) return;
  trace::Mark(
      trace::MarkKind::kProcessGone,
      {.name = name(), .detail = why, .id = static_cast<uint64_t>(context_.launcher.Pid(id_))});
  context_.observer.DidLose(*this, why);
}

}  // namespace browser
