#include "base/simulated/ticker.h"

namespace base::simulated {

Ticker::Ticker() : thread_(&Ticker::Run, this) {}

Ticker::~Ticker() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void Ticker::SetRequest(const std::function<void()>* request) {
  const std::lock_guard lock(mutex_);
  request_ = request && *request ? request : nullptr;
  if (request_ && asleep_) changed_.notify_one();
}

void Ticker::Run() {
  std::unique_lock lock(mutex_);
  while (!changed_.wait_for(lock, kPeriod, [this] { return stopping_; })) {
    if (request_) (*request_)();
    asleep_ = true;
    changed_.wait(lock, [this] { return request_ || stopping_; });
    asleep_ = false;
  }
}

}  // namespace base::simulated
