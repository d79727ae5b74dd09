#pragma once

#include <functional>
#include <future>
#include <mutex>

#include "network_proc/transfers.h"
#include "proto/transfer.pb.h"

namespace cli {

// The simulated world's way to real servers. It is sandboxed, so it sends each command to the
// process that started it, and stands still until the answer comes.
class RelayedTransfers : public network::Transfers {
 public:
  using Sender = std::function<void(proto::TransferCommand)>;

  explicit RelayedTransfers(Sender send) : send_(std::move(send)) {}

  proto::TransferEvents Perform(proto::TransferCommand command) override {
    std::future<proto::TransferEvents> answer = AwaitNextAnswer();
    send_(std::move(command));
    return answer.get();
  }

  // No other simulated thread runs during a poll.
  void Interrupt() override {}

  // From the transport's thread.
  void DidAnswer(proto::TransferEvents events) {
    const std::lock_guard lock(mutex_);
    answer_.set_value(std::move(events));
  }

 private:
  std::future<proto::TransferEvents> AwaitNextAnswer() {
    const std::lock_guard lock(mutex_);
    answer_ = {};
    return answer_.get_future();
  }

  Sender send_;
  std::mutex mutex_;
  std::promise<proto::TransferEvents> answer_;
};

}  // namespace cli
