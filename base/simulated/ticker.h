#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

#include "base/time.h"

namespace base::simulated {

// The one part of the simulated world that lives in real time: it keeps asking whichever script is
// running to poll the clock, so that a loop which never reads the time cannot stop the world.
class Ticker {
 public:
  // One serves all worlds, as only one runs at a time.
  static Ticker& Get();

  // `request` is called on the ticker's thread until it is replaced. It may be null.
  void SetRequest(const std::function<void()>* request);

 private:
  static constexpr Duration kPeriod = 1ms;

  [[noreturn]] void Run();

  std::mutex mutex_;
  std::condition_variable changed_;
  const std::function<void()>* request_ = nullptr;
  bool asleep_ = false;
};

}  // namespace base::simulated
