#pragma once

#include <future>
#include <mutex>
#include <optional>
#include <string>

#include "base/launcher.h"
#include "base/real/message_socket.h"
#include "base/real/usage_watch.h"
#include "base/shared_memory.h"

namespace proto {
class OpenChannel;
class StartChild;
}  // namespace proto

namespace base::real {

// What a role's program is given in place of a command line: this argument, a socket on which its
// launcher hands it channels, and one on which it asks for files.
constexpr std::string_view kBrokerArgument = "--broker";
constexpr int kBrokerDescriptor = 3;
constexpr int kFileBrokerDescriptor = 4;

// A child process on this machine, as its launcher sees it. The child dies with the thread that
// made it, however that ends. Any thread may call the methods, whether the child lives or not.
class Child {
 public:
  // Called on another thread.
  struct Listener {
    Launcher::ExitHandler on_exit;
    std::function<void(bool stopped)> on_stop;
  };

  // Runs the role's program, which lies beside this one.
  Child(RoleKind kind, const proto::StartChild& start, Listener listener);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { EndAndWait(); }

  RoleKind kind() const { return kind_; }
  int pid() const { return pid_; }
  bool running() const;
  std::span<const std::byte> trace_memory() const { return trace_memory_.bytes(); }

  void GiveChannel(const proto::OpenChannel& open, const Fd& socket, const SharedMemory& memory);

  // As `kill` in a terminal would.
  void Signal(int signal);
  // A child keeps nothing that needs an orderly end. The listener is not told of this.
  void End();
  void EndAndWait();

 private:
  void WatchUsage(const proto::StartChild& start);
  void FollowToItsEnd();

  RoleKind kind_;
  Listener listener_;
  SharedMemory trace_memory_;
  int pid_ = 0;
  std::optional<UsageWatch> usage_;
  std::future<void> followed_;

  mutable std::mutex mutex_;
  MessageSocket broker_{Fd()};
  bool running_ = false;  // Or dead, and not yet reaped: so the pid is still ours.
  bool ended_by_us_ = false;
  std::string passed_limit_;
};

}  // namespace base::real
