#include "base/simulated/meter.h"

#include <algorithm>
#include <utility>

#include "base/processor_time.h"

namespace base::simulated {
namespace {

// A stretch that takes this many times as long as the one measured is another stretch.
constexpr int kLeeway = 3;

}  // namespace

Duration Meter::Spend(Duration price) {
  if (measuring()) price = std::max(price, Charge(TakeBurnt()));
  priced_since_poll_ += price;
  in_long_stretch_ = false;
  if (!measuring()) uncharged_since_.reset();
  return price;
}

// A seeded run reads the processor's clock only here. Polls come only while a script runs, so slow
// work of our own, such as loading a font, never changes such a run.
Duration Meter::Poll() {
  if (measuring()) return Charge(TakeBurnt());
  const Duration now = ThreadProcessorTime();
  const Duration priced = std::exchange(priced_since_poll_, {});
  if (last_poll_) {
    const Duration uncharged = std::max(now - *last_poll_ - priced, Duration::zero());
    uncharged_since_rest_ += uncharged;
    report_.uncharged += uncharged;
  }
  last_poll_ = now;
  if (!uncharged_since_) uncharged_since_ = now;

  in_long_stretch_ = now - *uncharged_since_ > rules_.long_stretch;
  running_away_ = uncharged_since_rest_ > kMostUnchargedWithoutRest;
  if (!measuring()) return {};
  ++report_.measured_stretches;
  last_poll_.reset();
  const Duration in_advance = in_long_stretch_ ? StartLongStretch() : Duration();
  const Duration burnt = TakeBurnt();
  uncharged_since_rest_ -= burnt;
  report_.uncharged -= burnt;
  return in_advance + Charge(burnt);
}

Duration Meter::StartLongStretch() {
  paid_for_.reset();
  if (stretches_begun_++ == stretches_.size()) return stretches_.emplace_back();
  const Duration measured = stretches_[stretches_begun_ - 1];
  paid_for_ = kLeeway * measured;
  return measured;
}

Duration Meter::Charge(Duration burnt) {
  if (!in_long_stretch_) return burnt;
  if (!paid_for_) {
    stretches_[stretches_begun_ - 1] += burnt;
    return burnt;
  }
  const Duration covered = std::min(burnt, *paid_for_);
  *paid_for_ -= covered;
  return burnt - covered;
}

Duration Meter::Rest() {
  const Duration burnt = Spend({});
  running_away_ = false;
  uncharged_since_rest_ = {};
  return burnt;
}

void Meter::Resume() {
  last_poll_.reset();
  uncharged_since_.reset();
  if (measuring()) uncharged_since_ = ThreadProcessorTime();
}

Duration Meter::TakeBurnt() {
  const Duration now = ThreadProcessorTime();
  return now - std::exchange(uncharged_since_, now).value_or(now);
}

}  // namespace base::simulated
