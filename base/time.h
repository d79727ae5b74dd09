#pragma once

#include <chrono>
#include <cstdint>

namespace base {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)

using Duration = std::chrono::nanoseconds;

// A moment on the run's clock, real or virtual. All processes of a run share that clock.
using TimePoint = std::chrono::time_point<std::chrono::steady_clock, Duration>;

constexpr TimePoint kNever = TimePoint::max();

constexpr double ToMilliseconds(Duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

constexpr Duration FromMilliseconds(double milliseconds) {
  return std::chrono::round<Duration>(std::chrono::duration<double, std::milli>(milliseconds));
}

// Messages and trace records carry moments as nanoseconds.
constexpr int64_t ToWire(TimePoint time) { return time.time_since_epoch().count(); }
constexpr TimePoint FromWire(int64_t nanoseconds) { return TimePoint(Duration(nanoseconds)); }

}  // namespace base
