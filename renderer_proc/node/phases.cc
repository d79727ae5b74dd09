#include "renderer_proc/node/phases.h"

#include "proto/settings.pb.h"

namespace node {
namespace {

constexpr base::Duration kUsualTimeToFirstTurn = std::chrono::milliseconds(1);

}  // namespace

Phases::Phases(NodeScope& scope, const Files& files)
    : scope_(scope),
      files_(files),
      timers_(scope.Attach<Timers>(scope)),
      immediates_(scope.Attach<Immediates>(scope)) {}

void Phases::Run() {
  if (IsAlive()) timers_.RunPhase();
  while (IsAlive()) {
    Poll();
    immediates_.RunPhase();
    timers_.RunPhase();
  }
}

bool Phases::IsAlive() const {
  return timers_.keeps_loop_alive() || immediates_.keeps_loop_alive() ||
         files_.keeps_loop_alive() || HasEvents();
}

bool Phases::HasEvents() const {
  return scope_.loop().HasWorkBefore(scope_.clock().Now() + base::Duration(1));
}

// The one place where the loop sleeps: until I/O or the next timer, unless an immediate is waiting.
void Phases::Poll() {
  const auto may_go_on = [this] {
    return immediates_.keeps_loop_alive() || HasEvents() ||
           timers_.next_due() <= scope_.clock().Now();
  };
  if (!may_go_on()) {
    scope_.loop().BlockUntil(may_go_on);
    timers_.DidSleep();
  }
  scope_.loop().RunWaitingTasks();
}

// This decides the famous race between setTimeout(f, 0) and setImmediate(g). Most often a
// millisecond has passed and the timer wins, so that is the answer unless a seed asks for another.
void Phases::WaitForFirstTurn() {
  if (timers_.next_due() == base::kNever) return;
  base::Duration time = kUsualTimeToFirstTurn;
  if (scope_.services().process.options().seed() != 0) {
    time = base::Duration(scope_.random()() % (2 * time.count()));
  }
  scope_.loop().BlockUntil([] { return false; }, scope_.clock().Now() + time);
}

}  // namespace node
