#include "base/simulated/ticker.h"

#include <thread>

#include "base/os_thread.h"

namespace base::simulated {

Ticker& Ticker::Get() {
  static Ticker& ticker = *[] {
    auto* made = new Ticker;
    StartOsThread("ticker", [made] { made->Run(); });
    return made;
  }();
  return ticker;
}

void Ticker::SetRequest(const std::function<void()>* request) {
  const std::lock_guard lock(mutex_);
  request_ = request && *request ? request : nullptr;
  if (request_ && asleep_) changed_.notify_one();
}

void Ticker::Run() {
  for (;;) {
    std::this_thread::sleep_for(kPeriod);
    std::unique_lock lock(mutex_);
    if (request_) (*request_)();
    asleep_ = true;
    changed_.wait(lock, [this] { return request_; });
    asleep_ = false;
  }
}

}  // namespace base::simulated
