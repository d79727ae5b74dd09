#include "renderer_proc/threads/timer_thread.h"

namespace threads {

TimerThread::Watch::Watch(TimerThread& thread, std::shared_ptr<loop::DelayedTasks> tasks)
    : thread_(thread), tasks_(std::move(tasks)) {
  alarm_ = thread.runner_.MakeAlarm(
      "timer due", [&clock = thread.clock_, tasks = tasks_] { tasks->HandOver(clock.Now()); });
  tasks_->SetAlarm(alarm_.get());
}

TimerThread::Watch::~Watch() {
  tasks_->SetAlarm(nullptr);
  // An alarm is destroyed on its own thread.
  thread_.runner_.Post("forget a loop", [alarm = std::move(alarm_)] {});
}

}  // namespace threads
