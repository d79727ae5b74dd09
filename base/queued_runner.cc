#include "base/queued_runner.h"

#include <algorithm>

namespace base {

class QueuedRunner::QueuedAlarm : public Alarm {
 public:
  QueuedAlarm(QueuedRunner& runner, const char* name, Closure work)
      : runner_(runner), name_(name), work_(std::make_shared<Closure>(std::move(work))) {}
  ~QueuedAlarm() override { QueuedAlarm::Set(kNever); }

  void Set(TimePoint when) override {
    std::unique_lock lock(runner_.mutex_);
    const TimePoint next_before = runner_.NextTime();
    runner_.queue_.erase(place_);
    if (when != kNever && !runner_.stopped_) {
      place_ = {when, ++runner_.posts_};
      // The closure is shared, since it may destroy its own alarm.
      runner_.queue_[place_] = {
          .arrival = runner_.ArrivalTime(), .name = name_, .run = [work = work_] { (*work)(); }};
    }
    if (runner_.NextTime() == next_before) return;
    lock.unlock();
    runner_.DidChangeNextTime();
  }

 private:
  QueuedRunner& runner_;
  const char* name_;
  std::shared_ptr<Closure> work_;
  Place place_;
};

void QueuedRunner::PostAt(TimePoint not_before, const char* name, Closure work) {
  Work posted = {.name = name,
                 .trace_id = name == kUnrecorded ? 0 : trace::Post(name),
                 .keep_alive = KeepAlive(activity_),
                 .run = std::move(work)};
  std::unique_lock lock(mutex_);
  if (stopped_) return;
  posted.arrival = ArrivalTime();
  const Place place(not_before == TimePoint() ? posted.arrival : not_before, ++posts_);
  const auto entry = queue_.emplace_hint(queue_.end(), place, std::move(posted));
  if (entry != queue_.begin()) return;
  lock.unlock();
  DidChangeNextTime();
}

std::unique_ptr<Alarm> QueuedRunner::MakeAlarm(const char* name, Closure work) {
  return std::make_unique<QueuedAlarm>(*this, name, std::move(work));
}

void QueuedRunner::Stop() {
  std::map<Place, Work> dropped;  // Outlives the lock: a closure's destructor may post.
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  dropped.swap(queue_);
}

TimePoint QueuedRunner::NextTime() const {
  if (queue_.empty()) return kNever;
  const auto& [place, work] = *queue_.begin();
  return std::max(place.first, work.arrival);
}

void QueuedRunner::RunNext(std::unique_lock<std::mutex>& lock) {
  {
    Work work = std::move(queue_.extract(queue_.begin()).mapped());
    if (!work.keep_alive) work.keep_alive = KeepAlive(activity_);  // An alarm that now rings.
    lock.unlock();
    if (work.name == kUnrecorded) {
      work.run();
    } else {
      const trace::Slice slice(trace::Category::kThreadWork, work.name, work.trace_id);
      work.run();
    }
  }
  lock.lock();
}

}  // namespace base
