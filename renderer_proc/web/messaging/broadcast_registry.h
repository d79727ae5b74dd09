#pragma once

#include <list>
#include <map>
#include <mutex>
#include <string>

#include "renderer_proc/web/messaging/message_pipe.h"

namespace web {

// The open BroadcastChannels of a page and its workers, by name, oldest first. Any thread may use
// it.
class BroadcastRegistry {
 public:
  using Member = std::list<std::shared_ptr<Mailbox>>::iterator;

  Member Join(const std::string& name, std::shared_ptr<Mailbox> mailbox);
  void Leave(const std::string& name, Member member);
  void Broadcast(const std::string& name, Member sender, const script::Serialized& message);

 private:
  std::mutex mutex_;
  std::map<std::string, std::list<std::shared_ptr<Mailbox>>> channels_;
};

}  // namespace web
