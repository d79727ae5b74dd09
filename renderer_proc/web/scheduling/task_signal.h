#pragma once

#include <array>
#include <optional>
#include <vector>

#include "renderer_proc/loop/task.h"
#include "renderer_proc/web/events/abort_signal.h"

namespace web {

// Prioritized Task Scheduling's three priorities, highest first.
enum class TaskPriority { kUserBlocking, kUserVisible, kBackground };
TaskPriority ParseTaskPriority(const script::Value& value);

// The two queues of one priority, or of one signal: one for tasks, and one just above it for the
// continuations of scheduler.yield(). They exist only while they are in use.
class PriorityQueues {
 public:
  explicit PriorityQueues(TaskPriority priority) : priority_(priority) {}

  TaskPriority priority() const { return priority_; }
  void SetPriority(TaskPriority priority);

  // Each task takes its queue, and gives it back when it runs or is aborted.
  loop::QueueId Take(bool is_continuation);
  void GiveBack(bool is_continuation);

 private:
  struct Queue {
    loop::QueueId id = {};
    size_t tasks = 0;
  };
  TaskPriority priority_;
  std::array<Queue, 2> queues_;
};

// An AbortSignal that also has a priority, which its tasks follow.
class TaskSignal : public AbortSignal {
 public:
  static const script::Interface<TaskSignal> kInterface;

  enum class Kind { kOfController, kFixed };
  TaskSignal(TaskPriority priority, Kind kind) : queues_(priority), kind_(kind) {}

  PriorityQueues& queues() { return queues_; }
  // "signal priority change".
  void ChangePriority(TaskPriority priority);

  bool HasPendingActivity() const override;

 private:
  static TaskSignal& Any(const std::vector<script::Root<AbortSignal>>& signals,
                         const script::Dictionary& init);

  PriorityQueues queues_;
  Kind kind_;
  bool is_priority_changing_ = false;
  // For the result of TaskSignal.any that follows another's priority.
  script::Weak<TaskSignal> priority_source_;
  std::vector<script::Weak<TaskSignal>> followers_;
};

// Exposes TaskSignal, TaskController and TaskPriorityChangeEvent.
void ExposeTaskSignals();

}  // namespace web
