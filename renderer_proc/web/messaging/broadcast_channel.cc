#include "renderer_proc/web/messaging/broadcast_channel.h"

#include "renderer_proc/web/core/agent_cluster.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/fetch/load.h"
#include "renderer_proc/web/messaging/message_event.h"
#include "renderer_proc/web/messaging/wire_message.h"
#include "script/bindings.h"

namespace web {

const script::Interface<BroadcastChannel> BroadcastChannel::kInterface(
    "BroadcastChannel", &EventTarget::kInterface, [](script::Members& members) {
      members.Constructor<BroadcastChannel, std::string>();
      members.Attribute("name", &BroadcastChannel::name);
      members.Method("postMessage", &BroadcastChannel::PostMessage);
      members.Method("close", &BroadcastChannel::Close);
      DeclareEventHandlers(members, {"message", "messageerror"});
    });

BroadcastChannel::BroadcastChannel(std::string name)
    : name_(std::move(name)),
      registry_(GlobalScope::Current().services().agents.broadcast_channels),
      mailbox_(std::make_shared<Mailbox>()),
      member_(registry_.Join(name_, mailbox_)) {
  GlobalScope& scope = GlobalScope::Current();
  mailbox_->Open(scope.loop(), "broadcast message",
                 [this, &scope](const script::Serialized& message) {
                   FireMessage(*this, message, {.origin = UrlOf(scope).origin()});
                 });
}

void BroadcastChannel::PostMessage(const script::Value& message) {
  const auto check_open = [this] {
    if (!mailbox_) throw script::DomException("InvalidStateError", "Channel is closed");
  };
  check_open();
  std::string bytes = WireMessage::Encode(message);
  check_open();  // A getter may have closed it.
  registry_.Send(name_, member_, std::move(bytes));
}

void BroadcastChannel::Close() {
  if (!mailbox_) return;
  registry_.Leave(name_, member_);
  std::exchange(mailbox_, nullptr)->Close();
}

}  // namespace web
