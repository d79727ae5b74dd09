#pragma once

#include <functional>

#include "base/time.h"

namespace base {

class Clock {
 public:
  virtual ~Clock() = default;

  // Reading the time changes nothing, so that recording a trace cannot change a run.
  virtual TimePoint Now() const = 0;

  // The calendar time that Now() stands for, since 1970.
  virtual Duration SinceUnixEpoch() const = 0;

  // Says that the calling thread has just done work which the cost model prices at `cost`. Real
  // time has passed by itself. Virtual time passes here, and work that falls due on other threads
  // may run before this returns, so hold no lock.
  virtual void Spend(Duration cost) = 0;

  // The simulated world cannot take the processor away from a script that never calls Spend. So
  // it calls `request`, from any thread, to ask that the calling thread call Poll soon. Pass null
  // to withdraw.
  virtual void SetPollRequester(std::function<void()> request) = 0;
  virtual void Poll() = 0;
};

}  // namespace base
