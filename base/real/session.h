#pragma once

#include <atomic>
#include <future>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "base/real/child.h"
#include "proto/launch.pb.h"

namespace base::real {

// A child in another container, as its launcher sees it: one connection to that container's daemon.
// It has a thread of its own, so nothing here waits for a container that is down. It lives as long
// as the process.
class Session {
 public:
  struct Request {
    proto::StartSession start;
    std::string address;
    std::string token_file;
    // Which container is tried first, if the address stands for several.
    size_t turn = 0;
    // How long a daemon that cannot be reached is waited for.
    Duration patience;
  };
  // How to open a channel to the child. The address is empty if it could not be started.
  struct Place {
    std::string address;
    std::string token;
    uint64_t number = 0;
  };

  Session(Request request, Child::Listener listener);

  const Request& request() const { return request_; }
  bool running() const { return !over_; }
  // Waits until the child has started, or failed to.
  const Place& AwaitPlace() const { return std::shared_future(place_).get(); }

  // A command that comes before the child has started is kept until then.
  void Send(const proto::SessionCommand& command);
  // The listener is not told of this.
  void End();
  // After End: waits for the rest of the trace, unless the daemon has fallen silent.
  std::span<const std::byte> AwaitTrace();

 private:
  Place Start();
  absl::Status TryEachDaemon(Place& place);
  absl::Status TryDaemon(const std::string& address, Place& place);
  void Follow();
  void Fail(const std::string& why);

  const Request request_;
  const Child::Listener listener_;
  std::atomic<bool> over_ = false;
  std::atomic<bool> silent_ = false;
  std::shared_future<Place> place_;
  std::future<void> followed_;

  std::mutex mutex_;
  MessageSocket line_{Fd()};
  std::vector<proto::SessionCommand> unsent_;
  SharedMemory trace_memory_ = SharedMemory::Unshared(trace::kBufferSize);
};

}  // namespace base::real
