#include "renderer_proc/loop/event_loop.h"

#include "absl/cleanup/cleanup.h"
#include "base/auto_reset.h"
#include "base/tape.h"
#include "proto/settings.pb.h"
#include "renderer_proc/loop/delayed_tasks.h"
#include "renderer_proc/loop/replay.h"
#include "renderer_proc/loop/scheduler.h"
#include "script/exception.h"
#include "script/microtask_queue.h"

namespace loop {
namespace {

using base::Duration;
using base::TimePoint;

// A task's later microtasks share one record, so that a million awaits still make a small trace.
constexpr int kMaxRecordedMicrotasks = 10'000;
// Chromium: how late a flexible task may run.
constexpr std::chrono::milliseconds kLeeway(8);

Scheduler::Options SchedulerOptions(const proto::RunOptions& run) {
  const proto::Settings::Scheduler& settings = run.settings().scheduler();
  return {
      .policy = static_cast<Scheduler::Policy>(settings.policy()),
      .frame_interval = base::FromMilliseconds(1000 / run.settings().display().refresh_rate()),
      .frame_starvation = Duration(settings.frame_starvation()),
      .input_deferral = Duration(settings.input_deferral()),
      .seed = run.has_seed() ? run.seed() : base::RandomSeed(),
  };
}

TimePoint TimeAfterEngineStart(base::Clock& clock) {
  clock.Spend({});
  return clock.Now();
}

}  // namespace

EventLoop::EventLoop(base::Process& process, base::Waiter& waiter,
                     script::MicrotaskQueue& microtasks)
    : process_(process),
      clock_(process.clock()),
      waiter_(waiter),
      microtasks_(microtasks),
      task_cost_(process.options().settings().cost().task()),
      callback_cost_(process.options().settings().cost().callback()),
      scheduler_(std::make_unique<Scheduler>(SchedulerOptions(process.options()),
                                             TimeAfterEngineStart(clock_))),
      inbox_(std::make_shared<Inbox>(process, waiter)),
      delayed_tasks_(std::make_shared<DelayedTasks>(waiter)),
      keep_alive_(process.activity()) {
  // A repeatable run charges for each microtask, and must not depend on being recorded.
  microtasks.set_may_skip_awaits(!process.options().record_work() && !process.options().has_seed());
}

EventLoop::~EventLoop() {
  inbox_->Close();
  delayed_tasks_->Clear();
}

// HTML, "Event loops", "Processing model".
void EventLoop::Run() {
  try {
    while (!stopped_) {
      const TimePoint now = clock_.Now();
      TakeArrivals();
      TakeDueTasks(now);
      Scheduler::Choice choice = scheduler_->TakeNext(now, delayed_tasks_->earliest());
      if (choice.task) {
        RunTask(*choice.task, choice.source, now);
      } else {
        Sleep(choice.retry_at);
      }
    }
  } catch (const script::Terminated&) {
    stopped_ = true;
  }
}

void EventLoop::RunWaitingTasks() {
  TakeArrivals();
  TakeDueTasks(clock_.Now());
  for (size_t count = scheduler_->size(); count > 0; --count) {
    Scheduler::Choice choice = scheduler_->TakeNext(clock_.Now());
    if (choice.task) RunTask(*choice.task, TaskSource::kPollPhase, clock_.Now());
  }
}

int EventLoop::RecordedMicrotasksPerTask() {
  return trace::IsRecordingWork() ? kMaxRecordedMicrotasks : 0;
}

void EventLoop::Stop() {
  stopped_ = true;
  waiter_.Wake();
}

void EventLoop::RunTask(Task& task, TaskSource source, TimePoint start) {
  for (TaskObserver* observer : observers_) observer->WillRunTask(task, start);
  microtasks_.set_records_left(RecordedMicrotasksPerTask());
  trace::Begin(trace::Category::kTask, task.name, task.trace_id, NameOf(source));
  // Terminated script leaves its microtasks behind, and they never run.
  absl::Cleanup end_if_terminated = [] { trace::End(); };
  try {
    task.steps();
  } catch (const script::Exception& exception) {
    delegate_->ReportException(exception);
  }
  PerformMicrotaskCheckpoint();
  script::MicrotaskQueue::ClearKeptObjects();
  clock_.Spend(task_cost_);
  clock_.DidRunTask();
  std::move(end_if_terminated).Cancel();
  trace::End(static_cast<int64_t>(microtasks_.size()));

  const TimePoint end = clock_.Now();
  if (end - start >= trace::kLongTask) {
    trace::Mark(trace::MarkKind::kLongTask,
                {.name = task.name, .detail = NameOf(source), .other_time = start});
  }
  scheduler_->DidRunTask(source, end);
  for (TaskObserver* observer : observers_) observer->DidRunTask(task, start, end);
}

void EventLoop::Sleep(TimePoint until) {
  if (scheduler_->empty() && delayed_tasks_->earliest() == base::kNever) keep_alive_ = {};
  if (!SleepAsRecorded(clock_, waiter_)) waiter_.Wait(until);
  if (!keep_alive_) keep_alive_ = base::KeepAlive(process_.activity());
}

void EventLoop::BlockUntil(absl::FunctionRef<bool()> done, TimePoint deadline) {
  for (const base::Tape::Pause pause; !done() && clock_.Now() < deadline;) {
    if (stopped_) throw script::Terminated();
    waiter_.Wait(deadline);
  }
  // A tape has only when the wait was over.
  SleepAsRecorded(clock_, waiter_);
  if (base::Tape::Current()) clock_.Now();
}

TaskId EventLoop::QueueTask(Task task) {
  // What came from other threads is older.
  TakeArrivals();
  if (scheduler_->policy() == Scheduler::Policy::kTextbook) TakeDueTasks(clock_.Now());
  const TaskId id = {.number = task.number = ++tasks_made_};
  task.trace_id = trace::NewId();
  Enqueue(std::move(task), false);
  return id;
}

TaskId EventLoop::QueueTaskAt(TimePoint due, Task task, Punctuality punctuality) {
  const bool has_leeway =
      punctuality == Punctuality::kFlexible && scheduler_->policy() == Scheduler::Policy::kChromium;
  task.number = ++tasks_made_;
  const TaskId id = {.latest = has_leeway ? due + kLeeway : due, .number = task.number, .due = due};
  task.trace_id = trace::NewId();
  trace::Schedule(task.name, task.trace_id, due);
  delayed_tasks_->Add(id, std::move(task));
  return id;
}

void EventLoop::CancelTask(const TaskId& id) {
  if (id.due == TimePoint() || !delayed_tasks_->Take(id)) scheduler_->Cancel(id.number);
}

bool EventLoop::HasWorkBefore(TimePoint time) const {
  const bool has_arrivals = base::Recall(inbox_->empty() ? 0 : 1) != 0;
  return has_arrivals || scheduler_->HasTaskAboveIdle() || delayed_tasks_->earliest() < time;
}

void EventLoop::TakeArrivals() {
  if (inbox_->empty() && !base::Tape::Current()) return;
  inbox_->TakeAll(arrivals_);
  for (Inbox::Arrival& arrival : arrivals_) {
    // In the textbook a timer joins the queue at its deadline. In Chromium it joins between tasks.
    if (scheduler_->policy() == Scheduler::Policy::kTextbook) {
      TakeDueTasks(base::Recall(arrival.time));
    }
    Enqueue(std::move(arrival.task), false);
  }
  arrivals_.clear();
}

void EventLoop::TakeDueTasks(TimePoint now) {
  while (std::optional<Task> task = delayed_tasks_->TakeEarliestIfDue(now)) {
    Enqueue(std::move(*task), true);
  }
}

void EventLoop::Enqueue(Task task, bool was_delayed) {
  const trace::Id id = task.trace_id;
  trace::Enqueue(scheduler_->Enqueue(std::move(task), was_delayed), id);
}

bool EventLoop::RunScript(std::string_view name, std::string_view detail,
                          absl::FunctionRef<void(const base::JsLane&)> steps) {
  bool returned = true;
  {
    const base::AutoReset deeper(script_depth_, script_depth_ + 1);
    const base::JsLane lane(name, detail);
    try {
      steps(lane);
    } catch (const script::Exception& exception) {
      // Chromium: the error is reported before the microtasks run, not after.
      delegate_->ReportException(exception);
      returned = false;
    }
    clock_.Spend(callback_cost_);
  }
  PerformMicrotaskCheckpoint();
  return returned;
}

void EventLoop::QueueMicrotask(const char* name, base::Closure steps) {
  microtasks_.Enqueue(name, std::move(steps));
}

void EventLoop::PerformMicrotaskCheckpoint() {
  if (is_running_script()) return;
  // So a checkpoint never nests.
  const base::AutoReset deeper(script_depth_, script_depth_ + 1);
  if (checkpoint_) return checkpoint_();
  Drain(microtasks_);
  delegate_->NotifyAboutRejectedPromises();
}

void EventLoop::Drain(script::MicrotaskQueue& queue) {
  if (queue.empty()) return;
  const base::BetweenLanes between_lanes;
  while (!queue.empty() && queue.oldest_trace_id() != 0) {
    const auto [name, detail] = queue.DescribeOldest();
    const trace::Slice slice(trace::Category::kMicrotask, name, queue.oldest_trace_id(), detail);
    RunOldest(queue, base::JsLane(name, detail));
  }
  if (queue.empty()) return;

  int64_t count = 0;
  trace::Begin(trace::Category::kMicrotask, "more microtasks");
  const absl::Cleanup end = [&count] { trace::End(count); };
  for (const base::JsLane lane("microtasks"); !queue.empty(); ++count) RunOldest(queue, lane);
}

void EventLoop::RunOldest(script::MicrotaskQueue& queue, const base::JsLane& lane) {
  try {
    queue.RunOldest(lane);
  } catch (const script::Exception& exception) {
    delegate_->ReportException(exception);
  }
  clock_.Spend(callback_cost_);
}

void EventLoop::SetFramePending(bool pending) { scheduler_->SetFramePending(pending); }
void EventLoop::SetNextFrameTime(TimePoint time) { scheduler_->SetNextFrameTime(time); }
void EventLoop::DidHandleDiscreteInput() { scheduler_->DidHandleDiscreteInput(); }
void EventLoop::DidRequestAnimationFrame() { scheduler_->DidRequestAnimationFrame(); }

}  // namespace loop
