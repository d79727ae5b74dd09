#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/activity.h"
#include "base/channel.h"
#include "base/clock.h"
#include "base/task_runner.h"

namespace proto {
class RunOptions;
}

namespace base {

// How many messages one end of a channel has sent and handled.
struct MessageCount {
  uint32_t channel = 0;
  std::atomic<uint64_t> sent = 0;
  std::atomic<uint64_t> received = 0;
};

// All that role code sees of the world it runs in, real or simulated.
class Process {
 public:
  using ChannelHandler = std::function<void(std::unique_ptr<Channel>)>;

  virtual ~Process() = default;

  virtual Clock& clock() = 0;
  virtual const proto::RunOptions& options() const = 0;
  Activity& activity() { return activity_; }

  // Starts a thread that runs what is posted to it, for as long as the process lives.
  virtual TaskRunner& StartTaskRunner(const std::string& thread_name) = 0;

  // Starts a thread that runs `body`, which may block on the waiter and may hold a JavaScript
  // engine. The thread ends when `body` returns; the waiter stays valid.
  virtual Waiter& StartLoopThread(const std::string& thread_name,
                                  absl::AnyInvocable<void(Waiter&)> body) = 0;

  // Has `handler` called on `runner` with each channel of this method that the process is given,
  // those that came earlier included.
  void OnChannel(Method method, TaskRunner& runner, ChannelHandler handler);

  // For the world: gives the process one end of a channel. May be called from any thread.
  void GiveChannel(std::unique_ptr<Channel> channel);

  // For a world that is being destroyed: closes the channels that nobody claimed.
  void DropChannels();

  // For Endpoint: a count that is part of message_counts() for as long as it is held.
  std::shared_ptr<MessageCount> CountMessages(uint32_t channel);
  std::vector<std::shared_ptr<const MessageCount>> message_counts();

 private:
  struct Acceptor {
    Method method;
    TaskRunner* runner;
    ChannelHandler handler;
  };
  void HandOutChannels();

  Activity activity_;
  std::mutex mutex_;
  std::vector<Acceptor> acceptors_;
  std::vector<std::unique_ptr<Channel>> unclaimed_channels_;
  std::vector<std::weak_ptr<MessageCount>> message_counts_;
};

// What a process is for. Its constructor starts its threads; it then lives as long as the process.
class Role {
 public:
  virtual ~Role() = default;
};
using RoleFactory = std::function<std::unique_ptr<Role>(Process&)>;

}  // namespace base
