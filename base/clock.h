#pragma once

#include <cstddef>
#include <functional>

#include "base/time.h"

namespace base {

// Unwinds a loop thread, and any script on it, which cannot catch this: a worker was terminated,
// the page hung, or the thread's simulated process is over.
struct Terminated {};

class Clock {
 public:
  virtual ~Clock() = default;

  // Reading the time changes nothing, so that recording a trace cannot change a run.
  virtual TimePoint Now() const = 0;

  // The calendar time that Now() stands for, since 1970, in steps of kCoarseStep.
  virtual Duration SinceUnixEpoch() const = 0;
  static constexpr Duration kCoarseStep = 100us;

  // Says that the calling thread has just done work which the cost model prices at `cost`. If the
  // work took less, the rest passes here. In the simulated world, work that falls due on other
  // threads may run before this returns, so hold no lock.
  virtual void Spend(Duration cost) = 0;

  // How much later than its channel delivers it a message of this size may be handled.
  virtual Duration MessagePadding(size_t /*bytes*/) const { return {}; }

  // A real machine is uneven by itself. These two tell the simulated world where it may be.
  // A task is over, and might have taken longer. May throw Terminated.
  virtual void DidRunTask() {}
  // How long the disk, a server or a thread pool is to hold up one request.
  virtual Duration DrawRequestDelay() { return {}; }

  // The simulated world cannot take the processor away from a script that never calls Spend. So
  // it calls `request`, from any thread, to ask that the calling thread call Poll soon. Pass null
  // to withdraw. Poll may throw Terminated.
  virtual void SetPollRequester(std::function<void()> /*request*/) {}
  virtual void Poll() {}
};

}  // namespace base
