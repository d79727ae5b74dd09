#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace proto {
class RunOptions;
}

namespace base::simulated {

// What --seed says. Most numbers just seed the generators. Those from 2^52 to 2^53, which JSON
// still keeps exact, are steered: they hold a small plain seed, and up to two stalls to add to it.
class Seed {
 public:
  // A stall may be at any of a run's first places, and lasts a whole number of these shares of
  // jitter.stalls.
  static constexpr uint64_t kPlaces = 1 << 16;
  static constexpr uint64_t kShares = 31;

  explicit Seed(uint64_t number);

  // Nothing if this seed has no room for the stall.
  std::optional<Seed> WithStall(uint64_t place, uint64_t shares) const;

  uint64_t number() const;
  void ApplyTo(proto::RunOptions& options) const;

 private:
  struct Stall {
    uint64_t place = 0;
    uint64_t shares = 0;
  };

  uint64_t plain_;
  std::array<Stall, 2> stalls_;
};

}  // namespace base::simulated
