#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "base/launcher.h"
#include "base/real/message_socket.h"
#include "base/shared_memory.h"

namespace proto {
class OpenChannel;
class StartChild;
}  // namespace proto

namespace base::real {

// What a role's program is given in place of a command line: this argument, and a socket to its
// launcher at this descriptor.
constexpr std::string_view kBrokerArgument = "--broker";
constexpr int kBrokerDescriptor = 3;

// A child process on this machine, as its launcher sees it. The child dies with the thread that
// made it, however that ends.
class Child {
 public:
  // Runs the role's program, which lies beside this one.
  Child(RoleKind kind, const proto::StartChild& start, Launcher::ExitHandler on_exit);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { KillAndWait(); }

  RoleKind kind() const { return kind_; }
  int pid() const { return pid_; }
  std::span<const std::byte> trace_memory() const { return trace_memory_.bytes(); }

  void GiveChannel(const proto::OpenChannel& open, const Fd& socket, const SharedMemory& memory);

  // A child keeps nothing that needs an orderly end. The exit handler is not called for this.
  void Kill();
  void KillAndWait();

 private:
  void WatchForExit(Launcher::ExitHandler on_exit);

  RoleKind kind_;
  int pid_ = 0;
  bool running_ = false;  // Or ended, and not yet waited for: so the pid is still ours.
  std::shared_ptr<std::atomic<bool>> killed_ = std::make_shared<std::atomic<bool>>();
  MessageSocket broker_;
  SharedMemory trace_memory_;
};

}  // namespace base::real
