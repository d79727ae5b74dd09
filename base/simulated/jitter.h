#pragma once

#include <cstdint>
#include <deque>
#include <random>
#include <vector>

#include "base/time.h"

namespace proto {
class RunOptions;
}

namespace base::simulated {

// A moment at which a real machine might have held something up: a task ends, a thread wakes, a
// message is sent or a request is made.
struct Place {
  TimePoint time;
  bool is_request = false;
};

// The unevenness of a real machine, drawn from a seed. Seed 0 has none, and nor has a replay.
class Jitter {
 public:
  explicit Jitter(const proto::RunOptions& options);

  // Anything from nothing to `most`.
  Duration UpTo(Duration most);
  // Work takes up to a quarter more or less than its price.
  Duration Around(Duration cost) { return enabled_ ? cost - cost / 4 + UpTo(cost / 2) : cost; }
  // A wake-up or a message is never early, and now and then much later than usual.
  Duration Lateness(Duration mean);

  // How long the run is held up at its next place. That is where the seed is steered, and for some
  // seeds here and there by chance, but never for more than jitter.stalls within one frame.
  Duration StallAt(Place place);
  // The run's first places, in the order of their numbers.
  const std::vector<Place>& places() const { return places_; }

 private:
  struct Stall {
    TimePoint start;
    Duration length;
  };
  double Uniform();

  const proto::RunOptions& options_;
  bool enabled_;
  std::mt19937_64 random_;
  double chance_of_stall_;
  Duration budget_;
  Duration frame_;
  std::vector<Place> places_;
  std::deque<Stall> recent_stalls_;
};

}  // namespace base::simulated
