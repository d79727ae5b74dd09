#pragma once

#include "renderer_proc/node/files.h"
#include "renderer_proc/node/immediates.h"
#include "renderer_proc/node/timers.h"

namespace node {

// libuv's loop. Its pending, idle, prepare and close phases serve sockets and Node's own internals,
// so nothing here ever has work for them.
class Phases {
 public:
  Phases(NodeScope& scope, const Files& files);

  bool IsAlive() const;
  // Lets the time pass that Node takes from the end of the script to the first turn.
  void WaitForFirstTurn();
  // uv_run: turns until nothing keeps the loop alive.
  void Run();

 private:
  bool HasEvents() const;
  void Poll();

  NodeScope& scope_;
  const Files& files_;
  Timers& timers_;
  Immediates& immediates_;
};

}  // namespace node
