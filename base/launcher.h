#pragma once

#include <functional>
#include <string>

#include "base/channel.h"

namespace base {

enum class RoleKind { kRenderer, kNetwork, kGpu, kSimulation };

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
  }
  return "";
}

// How the browser process starts the others and introduces them to each other.
class Launcher {
 public:
  // Called from any thread when a process ends by itself or cannot be started, with the reason.
  using ExitHandler = std::function<void(std::string reason)>;

  virtual ~Launcher() = default;

  // Returns at once; the process starts side by side with the caller.
  virtual ProcessId Launch(RoleKind kind, ExitHandler on_exit) = 0;

  // Makes a channel on which `client` calls `method` of `server`. Each is given its end through
  // Process::OnChannel.
  virtual void Connect(Method method, ProcessId client, ProcessId server) = 0;

  // The number by which the trace knows the process.
  virtual int Pid(ProcessId id) const = 0;
};

}  // namespace base
