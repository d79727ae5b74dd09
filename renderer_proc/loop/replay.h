#pragma once

#include "absl/functional/function_ref.h"
#include "base/clock.h"
#include "base/task_runner.h"

// How an event loop keeps step with its base::Tape.
namespace loop {

// In a replay, sleeps until the thread next read the clock, and returns true.
bool SleepAsRecorded(const base::Clock& clock, base::Waiter& waiter);

// Waits for another thread to do what it had done by now in the recorded run. If it never does, the
// replay has gone its own way: the tape is stopped.
void AwaitAsRecorded(const base::Clock& clock, base::Waiter& waiter,
                     absl::FunctionRef<bool()> has_happened);

// The same for what may rightly never happen. It waits only a little, and returns whether it did.
bool AwaitIfOnItsWay(const base::Clock& clock, base::Waiter& waiter,
                     absl::FunctionRef<bool()> has_happened);

// A tape knows a task from another thread by its name and its sender, which sets two workers'
// messages apart. That is the posting thread, unless one of these says otherwise.
class Sender {
 public:
  static uint64_t Current();
  // For one request or one port, of which a loop may have many whose tasks have the same names.
  static uint64_t New();

  explicit Sender(uint64_t sender);
  Sender(const Sender&) = delete;
  Sender& operator=(const Sender&) = delete;
  ~Sender();
};

}  // namespace loop
