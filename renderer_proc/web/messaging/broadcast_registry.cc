#include "renderer_proc/web/messaging/broadcast_registry.h"

namespace web {

BroadcastRegistry::Member BroadcastRegistry::Join(const std::string& name,
                                                  std::shared_ptr<Mailbox> mailbox) {
  const std::lock_guard lock(mutex_);
  auto& members = channels_[name];
  return members.insert(members.end(), std::move(mailbox));
}

void BroadcastRegistry::Leave(const std::string& name, Member member) {
  const std::lock_guard lock(mutex_);
  const auto channel = channels_.find(name);
  channel->second.erase(member);
  if (channel->second.empty()) channels_.erase(channel);
}

void BroadcastRegistry::Broadcast(const std::string& name, Member sender,
                                  const script::Serialized& message) {
  const std::lock_guard lock(mutex_);
  for (const std::shared_ptr<Mailbox>& mailbox : channels_[name]) {
    if (mailbox != *sender) mailbox->Post(message);
  }
}

}  // namespace web
