#include "base/process.h"

namespace base {

void Process::OnChannel(Method method, TaskRunner& runner, ChannelHandler handler) {
  const std::lock_guard lock(mutex_);
  acceptors_.push_back({method, &runner, std::move(handler)});
  HandOutChannels();
}

void Process::GiveChannel(std::unique_ptr<Channel> channel) {
  const std::lock_guard lock(mutex_);
  unclaimed_channels_.push_back(std::move(channel));
  HandOutChannels();
}

void Process::DropChannels() {
  const std::lock_guard lock(mutex_);
  acceptors_.clear();
  unclaimed_channels_.clear();
}

void Process::HandOutChannels() {
  for (const Acceptor& acceptor : acceptors_) {
    for (std::unique_ptr<Channel>& channel : unclaimed_channels_) {
      if (!channel || channel->info().method != acceptor.method) continue;
      acceptor.runner->Post("open channel",
                            [handler = acceptor.handler, claimed = std::move(channel)]() mutable {
                              handler(std::move(claimed));
                            });
    }
  }
  std::erase(unclaimed_channels_, nullptr);
}

std::shared_ptr<MessageCount> Process::CountMessages(uint32_t channel) {
  auto count = std::make_shared<MessageCount>();
  count->channel = channel;
  const std::lock_guard lock(mutex_);
  std::erase_if(message_counts_, [](const auto& entry) { return entry.expired(); });
  message_counts_.push_back(count);
  return count;
}

std::vector<std::shared_ptr<const MessageCount>> Process::message_counts() {
  std::vector<std::shared_ptr<const MessageCount>> counts;
  const std::lock_guard lock(mutex_);
  for (const auto& entry : message_counts_) {
    if (auto count = entry.lock()) counts.push_back(std::move(count));
  }
  return counts;
}

}  // namespace base
