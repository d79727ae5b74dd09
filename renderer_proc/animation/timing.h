#pragma once

#include <cstdint>
#include <optional>

#include "renderer_proc/css/computed_values.h"

// The timing model of Web Animations: from a time to how far along an effect is. Times are
// milliseconds in a double, as they are in script, since they can be infinite.
namespace animation {

struct Timing {
  double ActiveDuration() const {
    return duration == 0 || iterations == 0 ? 0 : duration * iterations;
  }
  double EndTime() const;

  double delay = 0;
  double end_delay = 0;
  double duration = 0;
  double iterations = 1;
  double iteration_start = 0;
  css::PlaybackDirection direction = css::PlaybackDirection::kNormal;
  css::FillMode fill = css::FillMode::kNone;
  css::TimingFunction easing;
  bool operator==(const Timing&) const = default;
};

enum class Phase : uint8_t { kIdle, kBefore, kActive, kAfter };

struct Sample {
  Phase phase = Phase::kIdle;
  // After direction and easing. Nothing while the effect has no effect.
  std::optional<double> progress;
  double iteration = 0;
  bool operator==(const Sample&) const = default;
};

Sample SampleAt(const Timing& timing, std::optional<double> local_time, double playback_rate);

// `is_before` tells a step at the very start from the wait that precedes it.
double Ease(const css::TimingFunction& function, double input, bool is_before = false);

}  // namespace animation
