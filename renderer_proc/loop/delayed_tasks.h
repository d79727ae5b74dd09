#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include "base/task_runner.h"
#include "renderer_proc/loop/task.h"

namespace loop {

// One loop's tasks that wait for their time. The timer thread hands each over at its deadline and
// wakes the loop. But the loop takes whatever is due by its own clock, handed over or not, so the
// order of tasks never depends on how late the timer thread woke.
class DelayedTasks {
 public:
  explicit DelayedTasks(base::Waiter& loop_waiter) : loop_waiter_(loop_waiter) {}

  // For the timer thread. `alarm` calls HandOver; null withdraws it.
  void SetAlarm(base::Alarm* alarm);
  void HandOver(base::TimePoint now);

  // For the loop.
  void Add(const TaskId& id, Task task);
  std::optional<Task> Take(const TaskId& id);
  std::optional<Task> TakeEarliestIfDue(base::TimePoint now);
  // kNever when there is no task.
  base::TimePoint earliest() const { return earliest_; }
  void Clear();

 private:
  // Tasks hold script's values, so the timer thread moves only the maps' nodes.
  using Map = std::map<TaskId, Task>;

  Map& MapWithEarliest();
  void DidChange();

  base::Waiter& loop_waiter_;
  std::mutex mutex_;
  Map waiting_;
  Map handed_over_;
  base::Alarm* alarm_ = nullptr;
  base::TimePoint alarm_time_ = base::kNever;
  std::atomic<base::TimePoint> earliest_ = base::kNever;
};

}  // namespace loop
