#include "base/simulated/jitter.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/costs.h"
#include "base/simulated/seed.h"
#include "proto/settings.pb.h"

namespace base::simulated {
namespace {

// By the seed's remainder: half of all seeds stand for a machine that has nothing else to do.
constexpr std::array kChancesOfStall = {1.0 / 16, 0.0, 0.0, 1.0 / 128};

}  // namespace

Jitter::Jitter(const proto::RunOptions& options)
    : options_(options),
      enabled_(options.seed() != 0 && !options.has_replay()),
      random_(options.seed()),
      chance_of_stall_(kChancesOfStall[options.seed() % kChancesOfStall.size()]),
      budget_(options.settings().jitter().stalls()),
      frame_(FromMilliseconds(1000 / options.settings().display().refresh_rate())) {}

// The standard leaves open what its distributions give, and a seed is to mean the same everywhere.
double Jitter::Uniform() { return static_cast<double>(random_() >> 11) * 0x1p-53; }

Duration Jitter::UpTo(Duration most) { return enabled_ ? Scale(most, Uniform()) : Duration(); }

Duration Jitter::Lateness(Duration mean) {
  return enabled_ ? Scale(mean, -std::log(1 - Uniform())) : Duration();
}

Duration Jitter::StallAt(Place place) {
  if (!enabled_) return {};
  Duration length = Uniform() < chance_of_stall_ ? UpTo(budget_) : Duration();
  if (places_.size() < Seed::kPlaces) {
    for (const proto::RunOptions::Stall& stall : options_.stalls()) {
      if (stall.place() == places_.size()) length += Scale(budget_, stall.share());
    }
    places_.push_back(place);
  }
  if (length == Duration()) return {};

  std::erase_if(recent_stalls_, [&](const Stall& stall) {
    return stall.start + stall.length + frame_ < place.time;
  });
  Duration left = budget_;
  for (const Stall& stall : recent_stalls_) left -= stall.length;
  length = std::min(length, left);
  if (length > Duration()) recent_stalls_.push_back({place.time, length});
  return length;
}

}  // namespace base::simulated
