#include "base/simulated/seed.h"

#include <algorithm>
#include <utility>

#include "proto/settings.pb.h"

namespace base::simulated {
namespace {

constexpr uint64_t kSteered = uint64_t{1} << 52;
constexpr uint64_t kSteerableSeeds = 1 << 10;

}  // namespace

Seed::Seed(uint64_t number) : plain_(number) {
  if (number / kSteered != 1) return;
  const auto take = [&number](uint64_t range) {
    return std::exchange(number, number / range) % range;
  };
  plain_ = take(kSteerableSeeds);
  for (Stall& stall : stalls_) stall = {.place = take(kPlaces), .shares = take(kShares + 1)};
}

std::optional<Seed> Seed::WithStall(uint64_t place, uint64_t shares) const {
  Seed steered = *this;
  const auto room = std::ranges::find(steered.stalls_, 0, &Stall::shares);
  if (room == steered.stalls_.end() || plain_ == 0 || plain_ >= kSteerableSeeds) return {};
  *room = {place, shares};
  return steered;
}

uint64_t Seed::number() const {
  if (stalls_[0].shares == 0) return plain_;
  uint64_t steering = 0;
  for (const Stall& stall : {stalls_[1], stalls_[0]}) {
    steering = (steering * (kShares + 1) + stall.shares) * kPlaces + stall.place;
  }
  return kSteered + steering * kSteerableSeeds + plain_;
}

void Seed::ApplyTo(proto::RunOptions& options) const {
  options.set_seed(plain_);
  options.clear_stalls();
  for (const Stall& stall : stalls_) {
    if (stall.shares == 0) continue;
    proto::RunOptions::Stall& added = *options.add_stalls();
    added.set_place(stall.place);
    added.set_share(static_cast<double>(stall.shares) / kShares);
  }
}

}  // namespace base::simulated
