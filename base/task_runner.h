#pragma once

#include <memory>

#include "base/closure.h"
#include "base/time.h"

namespace base {

// Runs one closure on its task runner when a moment comes. Set and Cancel may be called from any
// thread. A waiting alarm does not keep the run alive; hold a KeepAlive beside it for that.
class Alarm {
 public:
  // Destroy an alarm on its task runner, or when that has stopped.
  virtual ~Alarm() = default;

  // Replaces any earlier moment. The alarm rings once.
  virtual void Set(TimePoint when) = 0;
  void Cancel() { Set(kNever); }
};

// A thread that runs closures one at a time. Closures must not block. Names label the work in the
// trace, and must be string literals.
class TaskRunner {
 public:
  // The name of work that writes its own trace records.
  static constexpr const char* kUnrecorded = nullptr;

  virtual ~TaskRunner() = default;

  // May be called from any thread, and never runs `work` inline. Closures run in the order of
  // their moments, then of posting, and keep the run alive until they have run.
  void Post(const char* name, Closure work) { PostAt(TimePoint(), name, std::move(work)); }
  virtual void PostAt(TimePoint not_before, const char* name, Closure work) = 0;

  virtual std::unique_ptr<Alarm> MakeAlarm(const char* name, Closure work) = 0;
};

// The one blocking wait, for a thread that runs a loop of its own.
class Waiter {
 public:
  virtual ~Waiter() = default;

  // Blocks the owning thread until Wake is called or `deadline` comes. A Wake that came since the
  // last Wait ends the next one at once, so check the awaited condition in a loop. Throws
  // Terminated if the thread's simulated process is over.
  virtual void Wait(TimePoint deadline = kNever) = 0;

  // May be called from any thread.
  virtual void Wake() = 0;
};

}  // namespace base
