#pragma once

#include <string>

#include "renderer_proc/web/events/event_target.h"
#include "renderer_proc/web/messaging/broadcast_registry.h"

namespace web {

// HTML, "Broadcasting to other browsing contexts".
class BroadcastChannel : public EventTarget {
 public:
  static const script::Interface<BroadcastChannel> kInterface;

  explicit BroadcastChannel(std::string name);
  ~BroadcastChannel() override { Close(); }

  const std::string& name() const { return name_; }
  void PostMessage(const script::Value& message);
  void Close();

  bool HasPendingActivity() const override { return mailbox_ && HasAnyListener(); }

 private:
  std::string name_;
  BroadcastRegistry& registry_;
  std::shared_ptr<Mailbox> mailbox_;  // Null once closed.
  BroadcastRegistry::Member member_;
};

}  // namespace web
