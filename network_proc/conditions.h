#pragma once

#include <cstdint>
#include <random>

#include "base/time.h"

namespace proto {
class Settings;
}

namespace network {

// What lies between the browser and every server.
struct Conditions {
  // The preset's values, except where another setting is not zero.
  static Conditions From(const proto::Settings& settings);

  base::Duration rtt = {};
  base::Duration jitter = {};
  int64_t download = 0;  // Bytes a second; zero for no limit.
  int64_t upload = 0;
  bool http2 = false;
  int connections_per_host = 6;
};

// Says how long each round trip takes.
class RoundTrips {
 public:
  RoundTrips(const Conditions& conditions, uint64_t seed)
      : rtt_(conditions.rtt), jitter_(conditions.jitter), random_(seed) {}

  base::Duration Next() { return rtt_ + base::Duration(random_() % (jitter_.count() + 1)); }

 private:
  base::Duration rtt_;
  base::Duration jitter_;
  std::mt19937_64 random_;
};

}  // namespace network
