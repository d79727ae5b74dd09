#include "base/simulated/meter.h"

#include <algorithm>
#include <ctime>
#include <utility>

namespace base::simulated {
namespace {

// Unlike the wall clock, this does not count the time that other programs take from us.
Duration ThreadProcessorTime() {
  timespec time = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

}  // namespace

Duration Meter::Spend(Duration price) {
  if (measuring()) price = std::max(price, TakeBurnt());
  priced_since_poll_ += price;
  in_long_stretch_ = false;
  if (!measuring()) uncharged_since_.reset();
  return price;
}

// A seeded run reads the processor's clock only here. Polls come only while a script runs, so slow
// work of our own, such as loading a font, never changes such a run.
Duration Meter::Poll() {
  if (measuring()) return TakeBurnt();
  const Duration now = ThreadProcessorTime();
  const Duration priced = std::exchange(priced_since_poll_, {});
  if (last_poll_) {
    const Duration uncharged = std::max(now - *last_poll_ - priced, Duration::zero());
    uncharged_since_rest_ += uncharged;
    report_.uncharged += uncharged;
  }
  last_poll_ = now;
  if (!uncharged_since_) uncharged_since_ = now;

  in_long_stretch_ = now - *uncharged_since_ > kLongStretch;
  running_away_ = uncharged_since_rest_ > kMostUnchargedWithoutRest;
  if (!measuring()) return {};
  ++report_.measured_stretches;
  last_poll_.reset();
  const Duration burnt = TakeBurnt();
  uncharged_since_rest_ -= burnt;
  report_.uncharged -= burnt;
  return burnt;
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
