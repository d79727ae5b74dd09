#include "base/real/real_clock.h"

#include <algorithm>
#include <thread>

#include "base/costs.h"
#include "base/processor_time.h"
#include "base/tape.h"
#include "proto/settings.pb.h"

namespace base::real {
namespace {

// Reading the clocks takes as long as a smaller debt, so those are added up first.
constexpr Duration kLeastPadding = 1us;
// A sleep may end this late, so the last part of a padding is spun.
constexpr Duration kSpunPart = 150us;
// What gRPC takes to carry a small message and wake its receiver.
constexpr Duration kOwnMessageTime = 30us;

struct Account {
  Duration paid_until = {};  // In the thread's processor time.
  Duration owed = {};
};
thread_local constinit Account account;

TimePoint RealNow() { return std::chrono::steady_clock::now(); }

bool HasPrices(const proto::Settings& settings) {
  proto::Settings::Cost prices = settings.cost();
  prices.clear_profile();
  return prices.ByteSizeLong() > 0;
}

}  // namespace

RealClock::RealClock(const proto::Settings& settings, std::string_view process_name)
    : settings_(settings),
      slowdown_(SlowdownOf(settings, process_name)),
      pads_(slowdown_ > 1 || HasPrices(settings)) {}

TimePoint RealClock::Now() const { return Recall(RealNow(), Tape::Track::kClock); }

Duration RealClock::SinceUnixEpoch() const {
  const Duration time = std::chrono::system_clock::now().time_since_epoch();
  return Recall(time / kCoarseStep, Tape::Track::kDate) * kCoarseStep;
}

void RealClock::Spend(Duration cost) {
  if (pads_) Pad(cost);
  if (Tape* tape = Tape::Current()) {
    tape->Record(Tape::Track::kCharge, RealNow().time_since_epoch() / kCoarseStep);
  }
}

void RealClock::Pad(Duration cost) const {
  const Duration now = ThreadProcessorTime();
  const Duration burnt = now - std::exchange(account.paid_until, now);
  account.owed += Scale(std::max(cost, burnt), slowdown_) - burnt;
  if (account.owed < kLeastPadding) return;
  const TimePoint end = RealNow() + std::exchange(account.owed, {});
  std::this_thread::sleep_until(end - kSpunPart);
  while (RealNow() < end) {
  }
  account.paid_until = ThreadProcessorTime();
}

// A message does not say when it was sent, so this goes by what ours usually take.
Duration RealClock::MessagePadding(size_t bytes) const {
  return std::max(MessageCost(settings_, bytes) - kOwnMessageTime, Duration::zero());
}

}  // namespace base::real
