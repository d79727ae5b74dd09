#pragma once

#include <optional>
#include <random>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "renderer_proc/loop/task_queues.h"

namespace loop {

// HTML lets a browser take the oldest task of any queue. This makes that choice. It is told the
// time, and runs nothing itself.
class Scheduler {
 public:
  enum class Policy {
    // Priorities, and rules against starvation.
    kChromium,
    // One first-in, first-out queue, and a rendering check after each task.
    kTextbook,
    // Any choice that HTML allows, at random.
    kStandard,
  };

  struct Options {
    Policy policy = Policy::kChromium;
    base::Duration frame_interval{};
    base::Duration frame_starvation{};
    base::Duration input_deferral{};
    uint64_t seed = 0;
  };

  struct Choice {
    std::optional<Task> task;
    TaskSource source = {};
    // With no task: when to ask again, if nothing else happens first.
    base::TimePoint retry_at = base::kNever;
  };

  Scheduler(const Options& options, base::TimePoint now);
  Policy policy() const { return options_.policy; }

  // Queues beyond each source's own, for scheduler.postTask.
  QueueId AddQueue(TaskSource source, std::string name, Priority priority);
  void ReleaseQueue(QueueId queue) { queues_.Release(queue); }
  void SetPriority(QueueId queue, Priority priority);

  // Returns the name of the line that it joined.
  std::string_view Enqueue(Task task, bool was_delayed = false);
  void Cancel(uint64_t task_number);
  bool empty() const { return queues_.empty(); }
  size_t size() const { return queues_.size(); }
  bool HasTaskAboveIdle() const;

  // `next_timer` is when the earliest delayed task is due; an idle period ends before it.
  Choice TakeNext(base::TimePoint now, base::TimePoint next_timer = base::kNever);
  void DidRunTask(TaskSource source, base::TimePoint end);

  void SetFramePending(bool pending) { is_frame_pending_ = pending; }
  bool is_frame_pending() const { return is_frame_pending_; }
  void SetNextFrameTime(base::TimePoint time) { next_frame_time_ = time; }
  base::TimePoint next_frame_time() const { return next_frame_time_; }
  void DidHandleDiscreteInput();
  void DidRequestAnimationFrame();

  // The end of the idle period that the running idle task is in.
  base::TimePoint idle_deadline() const { return idle_deadline_; }

 private:
  using Line = TaskQueues::Line;

  Line* Choose(base::TimePoint now);
  Line* ChooseByPriority();
  Line* ChooseAtRandom();
  Line* ChooseWhileWaitingForFrame();
  Priority RenderingPriority(base::TimePoint now) const;
  bool IsWaitingForFrame(base::TimePoint now) const;
  // Nothing if an idle task may run now. Otherwise, when to ask again.
  std::optional<base::TimePoint> DelayIdleTask(const Line& line, base::TimePoint now,
                                               base::TimePoint next_timer);

  Options options_;
  TaskQueues queues_;
  absl::flat_hash_set<uint64_t> cancelled_;
  // Of the queued tasks, by number, while work is recorded.
  absl::flat_hash_map<uint64_t, trace::Id> trace_ids_;
  std::mt19937_64 random_;
  int delayed_in_a_row_ = 0;

  bool is_frame_pending_ = false;
  base::TimePoint last_frame_end_;
  base::TimePoint next_frame_time_;
  // Whether the running task's frame should come before other tasks.
  bool task_wants_frame_first_ = false;
  bool frame_goes_first_ = false;
  bool is_frame_put_off_ = false;
  base::TimePoint wait_for_frame_until_;

  base::TimePoint idle_deadline_;
  // Idle tasks from this order on came during the period, and wait for the next.
  uint64_t idle_fence_ = 0;
  bool may_idle_until_next_frame_ = false;
};

}  // namespace loop
