#pragma once

#include <map>
#include <optional>
#include <vector>

#include "base/time.h"

namespace base::simulated {

// What each thread's long stretches of computation took, in their order, by its tid.
using Stretches = std::map<int, std::vector<Duration>>;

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

  struct Rules {
    bool seeded = false;
    Duration long_stretch = kLongStretch;
  };

  // Those of `stretches` that an earlier run has measured are charged the same again.
  Meter(Rules rules, std::vector<Duration>& stretches, MeterReport& report)
      : rules_(rules), stretches_(stretches), report_(report) {}

  // Each returns the virtual time that passes.
  Duration Spend(Duration price);
  Duration Poll();
  Duration Rest();

  // The thread goes on after running or waiting for others. That time was not its own.
  void Resume();

 private:
  bool measuring() const { return !rules_.seeded || in_long_stretch_ || running_away_; }
  Duration TakeBurnt();
  Duration StartLongStretch();
  Duration Charge(Duration burnt);

  Rules rules_;
  std::vector<Duration>& stretches_;
  MeterReport& report_;
  size_t stretches_begun_ = 0;
  bool in_long_stretch_ = false;
  bool running_away_ = false;
  // For a stretch that was charged in advance: how much it may still burn for that.
  std::optional<Duration> paid_for_;
  // Readings of the thread's processor time.
  std::optional<Duration> uncharged_since_;
  std::optional<Duration> last_poll_;
  Duration priced_since_poll_ = {};
  Duration uncharged_since_rest_ = {};
};

}  // namespace base::simulated
