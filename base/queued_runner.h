#pragma once

#include <map>
#include <mutex>

#include "base/activity.h"
#include "base/task_runner.h"
#include "base/trace.h"

namespace base {

// The queue behind a TaskRunner, which is the same in both worlds. A world says when work arrives
// and supplies the thread.
class QueuedRunner : public TaskRunner {
 public:
  void PostAt(TimePoint not_before, const char* name, Closure work) final;
  std::unique_ptr<Alarm> MakeAlarm(const char* name, Closure work) final;

  // Drops all work, and whatever is posted later.
  void Stop();

 protected:
  explicit QueuedRunner(Activity& activity) : activity_(activity) {}

  // When work that the calling thread posts now reaches this runner.
  virtual TimePoint ArrivalTime() const = 0;
  // NextTime() may have changed. Called without the lock.
  virtual void DidChangeNextTime() = 0;

  // When the first closure can run, or kNever. Hold mutex() for these two.
  TimePoint NextTime() const;
  // Gives up the lock while the closure runs.
  void RunNext(std::unique_lock<std::mutex>& lock);

  std::mutex& mutex() { return mutex_; }

 private:
  class QueuedAlarm;
  // A moment, and a number that keeps the order of posting.
  using Place = std::pair<TimePoint, uint64_t>;
  struct Work {
    TimePoint arrival;
    const char* name = kUnrecorded;
    trace::Id trace_id = 0;
    KeepAlive keep_alive;
    Closure run;
  };

  Activity& activity_;
  std::mutex mutex_;
  std::map<Place, Work> queue_;
  uint64_t posts_ = 0;
  bool stopped_ = false;
};

}  // namespace base
