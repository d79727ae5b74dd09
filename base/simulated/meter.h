#pragma once

#include <optional>

#include "base/time.h"

namespace base::simulated {

// Where a seeded run departed from the cost model, or should have.
struct MeterReport {
  // How often computation was charged what it took, which makes a run unrepeatable.
  int measured_stretches = 0;
  // Processor time that scripts burnt beyond what the model charged for it.
  Duration uncharged = {};
};

// Decides how much virtual time the work of one loop thread takes. Call it on that thread.
//
// Without a seed, that is the processor time really burnt, or the model's price if that is more.
// With a seed it is the model's price, so that the run repeats. But the model cannot see a loop
// that only counts, so one long stretch between two prices is charged what it took.
class Meter {
 public:
  static constexpr Duration kLongStretch = 50ms;
  // A loop of heavy steps that each cost almost nothing would take days to reach hang.timeout.
  static constexpr Duration kMostUnchargedWithoutRest = 5s;

  Meter(bool seeded, MeterReport& report) : seeded_(seeded), report_(report) {}

  // Each returns the virtual time that passes.
  Duration Spend(Duration price);
  Duration Poll();
  Duration Rest();

  // The thread goes on after running or waiting for others. That time was not its own.
  void Resume();

 private:
  bool measuring() const { return !seeded_ || in_long_stretch_ || running_away_; }
  Duration TakeBurnt();

  bool seeded_;
  MeterReport& report_;
  bool in_long_stretch_ = false;
  bool running_away_ = false;
  // Readings of the thread's processor time.
  std::optional<Duration> uncharged_since_;
  std::optional<Duration> last_poll_;
  Duration priced_since_poll_ = {};
  Duration uncharged_since_rest_ = {};
};

}  // namespace base::simulated
