#include "renderer_proc/loop/inbox.h"

namespace loop {

void Inbox::Post(TaskSource source, std::string name, base::Closure steps) {
  {
    const std::lock_guard lock(mutex_);
    if (closed_) return;
    const trace::Id trace_id = trace::Post(name);
    arrivals_.push_back({{QueueOf(source), std::move(name), std::move(steps), 0, trace_id},
                         process_.clock().Now()});
    // The loop has been woken for the earlier ones.
    if (!empty_.exchange(false)) return;
    keep_alive_ = base::KeepAlive(process_.activity());
  }
  waiter_.Wake();
}

void Inbox::TakeAll(std::vector<Arrival>& arrivals) {
  const std::lock_guard lock(mutex_);
  arrivals.swap(arrivals_);
  empty_ = true;
  keep_alive_ = {};
}

void Inbox::Close() {
  {
    const std::lock_guard lock(mutex_);
    closed_ = true;
  }
  // Outside the lock, as a closure's destructor may post.
  std::vector<Arrival> dropped;
  TakeAll(dropped);
}

}  // namespace loop
