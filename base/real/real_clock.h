#pragma once

#include <string_view>

#include "base/clock.h"

namespace proto {
class Settings;
}

namespace base::real {

// Linux's monotonic clock, which is the same in every process and container of one machine.
//
// Work that has a price, or that cpu.slowdown applies to, is padded until it has taken that long.
class RealClock : public Clock {
 public:
  RealClock(const proto::Settings& settings, std::string_view process_name);

  TimePoint Now() const override;
  Duration SinceUnixEpoch() const override;
  void Spend(Duration cost) override;
  Duration MessagePadding(size_t bytes) const override;

 private:
  void Pad(Duration cost) const;

  const proto::Settings& settings_;
  double slowdown_;
  bool pads_;
};

}  // namespace base::real
