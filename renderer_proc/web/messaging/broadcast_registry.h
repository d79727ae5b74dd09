#pragma once

#include <map>
#include <mutex>
#include <string>

#include "renderer_proc/web/core/services.h"
#include "renderer_proc/web/messaging/message_pipe.h"

namespace proto {
class Broadcast;
}

namespace web {

// The open BroadcastChannels of a page and its workers, by name, oldest first. Any thread may use
// it. Chromium: every message goes by way of the browser process, even one for this same page.
class BroadcastRegistry {
 public:
  using Member = uint64_t;

  explicit BroadcastRegistry(BrowserLink& browser) : browser_(browser) {}

  Member Join(const std::string& name, std::shared_ptr<Mailbox> mailbox);
  void Leave(const std::string& name, Member member);
  void Send(const std::string& name, Member sender, std::string bytes);
  void Receive(proto::Broadcast& broadcast);

 private:
  BrowserLink& browser_;
  std::mutex mutex_;
  std::map<std::pair<std::string, Member>, std::shared_ptr<Mailbox>> members_;
  Member newest_ = 0;
};

}  // namespace web
