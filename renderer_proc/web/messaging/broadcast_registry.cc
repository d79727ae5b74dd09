#include "renderer_proc/web/messaging/broadcast_registry.h"

#include "proto/renderer.pb.h"
#include "renderer_proc/web/messaging/wire_message.h"

namespace web {

BroadcastRegistry::Member BroadcastRegistry::Join(const std::string& name,
                                                  std::shared_ptr<Mailbox> mailbox) {
  const std::lock_guard lock(mutex_);
  members_[{name, ++newest_}] = std::move(mailbox);
  return newest_;
}

void BroadcastRegistry::Leave(const std::string& name, Member member) {
  const std::lock_guard lock(mutex_);
  members_.erase({name, member});
}

void BroadcastRegistry::Send(const std::string& name, Member sender, std::string bytes) {
  proto::RendererToBrowser message;
  proto::Broadcast& broadcast = *message.mutable_broadcast();
  broadcast.set_name(name);
  broadcast.set_data(std::move(bytes));
  broadcast.set_sender(sender);
  {
    const std::lock_guard lock(mutex_);
    broadcast.set_newest(newest_);
  }
  browser_.WaitForRoom();
  browser_.Send("broadcast", message);
}

void BroadcastRegistry::Receive(proto::Broadcast& broadcast) {
  const script::Serialized message(
      std::make_shared<WireMessage>(std::move(*broadcast.mutable_data())));
  const std::lock_guard lock(mutex_);
  const Member last = broadcast.sender() == 0 ? newest_ : broadcast.newest();
  const auto end = members_.upper_bound({broadcast.name(), last});
  for (auto each = members_.lower_bound({broadcast.name(), 0}); each != end; ++each) {
    if (each->first.second != broadcast.sender()) each->second->Post(message);
  }
}

}  // namespace web
