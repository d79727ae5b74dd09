#include "base/processor_time.h"

#include <algorithm>
#include <ctime>

namespace base {
namespace {

// Asking the kernel is a system call. For this long afterwards the wall clock stands in for it.
constexpr Duration kTrustInWallClock = 20us;

struct Reading {
  TimePoint asked_at;
  Duration answer = {};
  Duration latest = {};
};
thread_local constinit Reading reading;

}  // namespace

Duration ThreadProcessorTime() {
  const TimePoint now = std::chrono::steady_clock::now();
  if (now - reading.asked_at > kTrustInWallClock) {
    timespec time = {};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    reading.answer = std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
    reading.asked_at = now;
  }
  return reading.latest = std::max(reading.latest, reading.answer + (now - reading.asked_at));
}

}  // namespace base
