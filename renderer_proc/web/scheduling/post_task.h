#pragma once

#include <array>

#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/scheduling/task_signal.h"
#include "script/microtask_queue.h"

namespace web {

// What a task was posted with, and what scheduler.yield() within it inherits, across awaits too.
class SchedulingState : public script::AsyncContext {
 public:
  // `queues` belong to the scheduler, or to `abort_source`.
  SchedulingState(AbortSignal* abort_source, PriorityQueues& queues)
      : abort_source_(abort_source), queues_(queues) {}

  AbortSignal* abort_source() const { return abort_source_; }
  PriorityQueues& queues() const { return queues_; }
  void Trace(script::Tracer& tracer) const override;

 private:
  AbortSignal* abort_source_;
  PriorityQueues& queues_;
};

// `scheduler`, from Prioritized Task Scheduling.
class TaskScheduler : public script::Object {
 public:
  static const script::Interface<TaskScheduler> kInterface;

  explicit TaskScheduler(GlobalScope& scope) : scope_(scope) {}

  script::Promise PostTask(const script::Function& callback, const script::Dictionary& options);
  script::Promise Yield();

  // With no `priority`, that of the signal if it has one.
  SchedulingState& StateFor(AbortSignal* signal, std::optional<TaskPriority> priority);

  void Trace(script::Tracer& tracer) const override { tracer.Visit(states_without_signal_); }

 private:
  GlobalScope& scope_;
  std::array<PriorityQueues, 3> fixed_queues_ = {PriorityQueues(TaskPriority::kUserBlocking),
                                                 PriorityQueues(TaskPriority::kUserVisible),
                                                 PriorityQueues(TaskPriority::kBackground)};
  // A state that is awaited in costs a little to set up, so they are used again.
  std::array<SchedulingState*, 3> states_without_signal_ = {};
  script::Weak<SchedulingState> last_state_with_signal_;
};

}  // namespace web
