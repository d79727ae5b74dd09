#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/lanes.h"
#include "base/process.h"
#include "renderer_proc/loop/inbox.h"
#include "renderer_proc/loop/task.h"

namespace script {
class Exception;
class MicrotaskQueue;
}  // namespace script

namespace loop {

class DelayedTasks;
class Scheduler;

class TaskObserver {
 public:
  virtual ~TaskObserver() = default;
  virtual void WillRunTask(const Task& /*task*/, base::TimePoint /*start*/) {}
  // After the task's microtasks.
  virtual void DidRunTask(const Task& /*task*/, base::TimePoint /*start*/,
                          base::TimePoint /*end*/) {}
};

// HTML's event loop, for a page's main thread or a worker's. All of it belongs to that thread;
// others go through inbox().
class EventLoop {
 public:
  // The two steps of a microtask checkpoint that belong to the global object.
  class Delegate {
   public:
    virtual ~Delegate() = default;
    virtual void ReportException(const script::Exception& exception) = 0;
    virtual void NotifyAboutRejectedPromises() = 0;
  };

  EventLoop(base::Process& process, base::Waiter& waiter, script::MicrotaskQueue& microtasks);
  ~EventLoop();
  void set_delegate(Delegate& delegate) { delegate_ = &delegate; }

  // Runs tasks until Stop, or until script is terminated.
  void Run();
  // May be called from any thread. No task starts afterwards.
  void Stop();

  // Tasks. One that is queued or delayed keeps the run alive.
  void QueueTask(TaskSource source, std::string name, base::Closure steps) {
    QueueTask({QueueOf(source), std::move(name), std::move(steps)});
  }
  TaskId QueueTask(Task task);
  // The timer thread hands the task over at `due`. A flexible one waits for any precise one that is
  // due just after it.
  TaskId QueueTaskAt(base::TimePoint due, Task task,
                     Punctuality punctuality = Punctuality::kPrecise);
  // For a task that has not started.
  void CancelTask(const TaskId& id);
  // Whether any task but an idle one is waiting, or is due before `time`.
  bool HasWorkBefore(base::TimePoint time) const;
  const std::shared_ptr<Inbox>& inbox() const { return inbox_; }

  // Microtasks. `name` is a string literal.
  void QueueMicrotask(const char* name, base::Closure steps);
  // Does nothing while script is on the stack.
  void PerformMicrotaskCheckpoint();

  // HTML's "prepare to run script" and "clean up after running script", around `steps`: they get
  // the JS lane, what they throw is reported, and a checkpoint follows if the stack is then empty.
  // Returns false if they threw.
  bool RunScript(std::string_view name, std::string_view detail,
                 absl::FunctionRef<void(const base::JsLane&)> steps);
  bool is_running_script() const { return script_depth_ > 0; }

  // Blocks the thread, running nothing, until `done` or `deadline`: for synchronous XHR and its
  // kind. Whoever makes `done` true calls inbox()->Wake(). Throws script::Terminated on Stop.
  void BlockUntil(absl::FunctionRef<bool()> done, base::TimePoint deadline = base::kNever);

  // Frames. Whatever changes what is on the screen calls RequestFrame, which is cheap. The
  // requester arranges for a task on the rendering source, and keeps the loop told whether one is
  // to come and when the next vsync is.
  void RequestFrame() {
    if (request_frame_) request_frame_();
  }
  void SetFrameRequester(std::function<void()> request) { request_frame_ = std::move(request); }
  void SetFramePending(bool pending);
  void SetNextFrameTime(base::TimePoint time);
  // Called after the listeners of a click or a key, so that their frame goes first.
  void DidHandleDiscreteInput();
  // Called by requestAnimationFrame. The textbook policy then renders before any other task.
  void DidRequestAnimationFrame();

  // For Node's loop, which has phases of its own in place of Run. `checkpoint` is called wherever
  // HTML has a microtask checkpoint.
  void ReplaceCheckpoint(std::function<void()> checkpoint) { checkpoint_ = std::move(checkpoint); }
  void Drain(script::MicrotaskQueue& queue);
  void RunTask(Task& task, TaskSource source, base::TimePoint start);
  // Runs those that are waiting now, and none that they queue.
  void RunWaitingTasks();
  // How many of a task's microtasks the trace shows one by one.
  static int RecordedMicrotasksPerTask();

  void AddObserver(TaskObserver& observer) { observers_.push_back(&observer); }
  Scheduler& scheduler() { return *scheduler_; }
  const std::shared_ptr<DelayedTasks>& delayed_tasks() const { return delayed_tasks_; }
  bool is_stopped() const { return stopped_; }
  script::MicrotaskQueue& microtasks() { return microtasks_; }

 private:
  void TakeArrivals();
  void TakeDueTasks(base::TimePoint now);
  void Enqueue(Task task, bool was_delayed);
  void Sleep(base::TimePoint until);
  void RunOldest(script::MicrotaskQueue& queue, const base::JsLane& lane);

  base::Process& process_;
  base::Clock& clock_;
  base::Waiter& waiter_;
  script::MicrotaskQueue& microtasks_;
  Delegate* delegate_ = nullptr;
  const base::Duration task_cost_;
  const base::Duration callback_cost_;

  std::unique_ptr<Scheduler> scheduler_;
  std::shared_ptr<Inbox> inbox_;
  std::shared_ptr<DelayedTasks> delayed_tasks_;
  std::vector<Inbox::Arrival> arrivals_;
  std::vector<TaskObserver*> observers_;
  std::function<void()> request_frame_;
  std::function<void()> checkpoint_;

  base::KeepAlive keep_alive_;
  std::atomic<bool> stopped_ = false;
  uint64_t tasks_made_ = 0;
  int script_depth_ = 0;
};

}  // namespace loop
