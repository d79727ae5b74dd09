#pragma once

#include <cstdint>
#include <random>

#include "base/time.h"

namespace base::simulated {

// The unevenness of a real machine, drawn from a seed. Seed 0 has none.
class Jitter {
 public:
  explicit Jitter(uint64_t seed) : enabled_(seed != 0), random_(seed) {}

  // Anything from nothing to `most`.
  Duration UpTo(Duration most) {
    return enabled_ ? Scale(most, std::uniform_real_distribution()(random_)) : Duration::zero();
  }

  // Work takes up to a quarter more or less than its price.
  Duration Around(Duration cost) { return enabled_ ? cost - cost / 4 + UpTo(cost / 2) : cost; }

  // A wake-up or a message is never early, and now and then much later than usual.
  Duration Lateness(Duration mean) {
    return enabled_ ? Scale(mean, std::exponential_distribution()(random_)) : Duration::zero();
  }

 private:
  static Duration Scale(Duration duration, double factor) {
    return std::chrono::duration_cast<Duration>(duration * factor);
  }

  bool enabled_;
  std::mt19937_64 random_;
};

}  // namespace base::simulated
