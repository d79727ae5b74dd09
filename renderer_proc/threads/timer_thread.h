#pragma once

#include <memory>

#include "base/process.h"
#include "renderer_proc/loop/delayed_tasks.h"

namespace threads {

// The `timer` thread. It sleeps until a deadline, then hands the task to its loop, however busy
// that loop is. It lives as long as the process, and serves the page and its workers.
class TimerThread {
 public:
  // While this exists, the thread watches one loop's delayed tasks.
  class Watch {
   public:
    Watch(TimerThread& thread, std::shared_ptr<loop::DelayedTasks> tasks);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

   private:
    TimerThread& thread_;
    std::shared_ptr<loop::DelayedTasks> tasks_;
    std::unique_ptr<base::Alarm> alarm_;
  };

  explicit TimerThread(base::Process& process)
      : clock_(process.clock()), runner_(process.StartTaskRunner("timer")) {}

  base::TaskRunner& runner() const { return runner_; }

 private:
  base::Clock& clock_;
  base::TaskRunner& runner_;
};

}  // namespace threads
