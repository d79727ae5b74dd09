#pragma once

#include <functional>
#include <string>

#include "base/channel.h"

namespace base {

enum class RoleKind { kRenderer, kNetwork, kGpu, kSimulation, kPlugin };

// "renderer", "network", ... as in traces and in the names of the executables.
constexpr const char* RoleName(RoleKind kind) {
  switch (kind) {
    case RoleKind::kRenderer:
      return "renderer";
    case RoleKind::kNetwork:
      return "network";
    case RoleKind::kGpu:
      return "gpu";
    case RoleKind::kSimulation:
      return "simulation";
    case RoleKind::kPlugin:
      return "plugin";
  }
  return "";
}

// How the browser process starts the others and introduces them to each other.
class Launcher {
 public:
  // Called from any thread when a process ends by itself or cannot be started, with the reason.
  using ExitHandler = std::function<void(std::string reason)>;

  // Called from any thread when a process is stopped or goes on again, whoever signalled it.
  using StopHandler = std::function<void(ProcessId id, bool is_stopped)>;

  virtual ~Launcher() = default;

  // Set it before the first Launch.
  void set_stop_handler(StopHandler handler) { on_stop_ = std::move(handler); }

  // Returns at once; the process starts side by side with the caller.
  virtual ProcessId Launch(RoleKind kind, ExitHandler on_exit) = 0;

  // Makes a channel on which `client` calls `method` of `server`. Each is given its end through
  // Process::OnChannel.
  virtual void Connect(Method method, ProcessId client, ProcessId server) = 0;

  // The number by which the trace knows the process.
  virtual int Pid(ProcessId id) const = 0;

  // These three may be given a process that is dead already.
  // As `kill -9`: its channels close, and its exit handler is called.
  virtual void Kill(ProcessId /*id*/) {}
  // As `kill -STOP`.
  virtual void Stop(ProcessId /*id*/) {}
  // Ends it without a call of its exit handler, and frees all but its trace.
  virtual void End(ProcessId /*id*/) {}

 protected:
  void DidStop(ProcessId id, bool is_stopped) const {
    if (on_stop_) on_stop_(id, is_stopped);
  }

 private:
  StopHandler on_stop_;
};

}  // namespace base
