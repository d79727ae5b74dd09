#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/launcher.h"
#include "base/process.h"

namespace proto {
class OpenChannel;
class StartChild;
class Trace;
}  // namespace proto

namespace base::real {

// What the launchers of real processes have in common. Call Launch only on threads that live as
// long as the run.
class RealLauncher : public Launcher {
 public:
  void Connect(Method method, ProcessId client, ProcessId server) final;

  // Where each child is, for a person: "renderer 12, gpu 13".
  virtual std::string ListChildren() const = 0;

  // Ends every child, and adds what they recorded to `trace`.
  virtual void EndChildren(proto::Trace& trace) = 0;

 protected:
  static proto::StartChild MakeStartMessage(const Process& browser, ProcessId child);

  // Adds a child's records to `trace`, under the name and the pid that its launcher knows it by.
  static void ReadChildTrace(std::span<const std::byte> memory, RoleKind kind, int pid,
                             proto::Trace& trace);

 private:
  // Each process is the `peer` in the other's message. A server is never the browser process.
  virtual void OpenEnds(const proto::OpenChannel& for_client,
                        const proto::OpenChannel& for_server) = 0;

  std::atomic<uint32_t> channels_ = 0;
};

// Starts children on this machine, and connects them by Unix sockets and shared memory.
std::unique_ptr<RealLauncher> MakeLocalLauncher(Process& browser);

}  // namespace base::real
