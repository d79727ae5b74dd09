#pragma once

#include "absl/functional/function_ref.h"
#include "base/clock.h"
#include "base/task_runner.h"

// How an event loop keeps step with its base::Tape.
namespace loop {

// In a replay, sleeps until the thread next read the clock, and returns true.
bool SleepAsRecorded(const base::Clock& clock, base::Waiter& waiter);

// Waits for another thread to do what it had done by now in the recorded run. If it never does, the
// replay has gone its own way: the tape is stopped, and this returns false.
bool AwaitAsRecorded(const base::Clock& clock, base::Waiter& waiter,
                     absl::FunctionRef<bool()> has_happened);

}  // namespace loop
