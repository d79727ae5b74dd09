#include "renderer_proc/animation/timing.h"

#include <algorithm>
#include <cmath>

namespace animation {
namespace {

using css::TimingFunction;

double Bezier(double control1, double control2, double t) {
  return 3 * (1 - t) * t * ((1 - t) * control1 + t * control2) + t * t * t;
}

double EaseBezier(const TimingFunction& function, double input) {
  const auto& [x1, y1] = function.control1;
  const auto& [x2, y2] = function.control2;
  // Outside 0 to 1 the curve goes on along its tangent.
  if (input <= 0) return input * (x1 > 0 ? y1 / x1 : x2 > 0 ? y2 / x2 : 0);
  if (input >= 1)
    return 1 + (input - 1) * (x2 < 1 ? (1 - y2) / (1 - x2) : x1 < 1 ? (1 - y1) / (1 - x1) : 0);
  // x never falls as t rises, so halving finds it.
  constexpr int kHalvings = 30;
  double low = 0;
  double high = 1;
  for (int i = 0; i < kHalvings; ++i) {
    const double middle = (low + high) / 2;
    (Bezier(x1, x2, middle) < input ? low : high) = middle;
  }
  return Bezier(y1, y2, high);
}

double EaseSteps(const TimingFunction& function, double input, bool is_before) {
  using enum css::StepPosition;
  const css::StepPosition position = function.step_position;
  double step = std::floor(input * function.steps);
  if (is_before && step == input * function.steps) --step;
  if (position == kStart || position == kJumpStart || position == kJumpBoth) ++step;
  const double jumps = function.steps + (position == kJumpBoth   ? 1.0
                                         : position == kJumpNone ? -1.0
                                                                 : 0.0);
  if (input >= 0) step = std::max(step, 0.0);
  if (input <= 1) step = std::min(step, jumps);
  return step / jumps;
}

double EaseLinear(const css::List<TimingFunction::Point>& points, double input) {
  if (points.empty()) return input;
  const auto* next = std::ranges::upper_bound(points.begin() + 1, points.end() - 1, input, {},
                                              &TimingFunction::Point::input);
  const auto* previous = next - 1;
  if (previous->input == next->input) return next->output;
  return std::lerp(previous->output, next->output,
                   (input - previous->input) / (next->input - previous->input));
}

Phase PhaseAt(const Timing& timing, double time, bool goes_backwards) {
  const double start = std::clamp(timing.delay, 0.0, timing.EndTime());
  const double end = std::clamp(timing.delay + timing.ActiveDuration(), 0.0, timing.EndTime());
  if (time < start || (goes_backwards && time == start)) return Phase::kBefore;
  return time > end || (!goes_backwards && time == end) ? Phase::kAfter : Phase::kActive;
}

bool IsReversed(css::PlaybackDirection direction, double iteration) {
  using enum css::PlaybackDirection;
  if (direction == kNormal || direction == kReverse) return direction == kReverse;
  return (std::fmod(iteration, 2) == 1) == (direction == kAlternate);
}

}  // namespace

double Timing::EndTime() const { return std::max(delay + ActiveDuration() + end_delay, 0.0); }

double Ease(const TimingFunction& function, double input, bool is_before) {
  if (function.kind == TimingFunction::Kind::kCubicBezier) return EaseBezier(function, input);
  if (function.kind == TimingFunction::Kind::kSteps) return EaseSteps(function, input, is_before);
  return EaseLinear(function.points, input);
}

Sample SampleAt(const Timing& timing, std::optional<double> local_time, double playback_rate) {
  using enum css::FillMode;
  if (!local_time) return {};
  const Phase phase = PhaseAt(timing, *local_time, playback_rate < 0);
  const bool fills =
      timing.fill == kBoth || timing.fill == (phase == Phase::kBefore ? kBackwards : kForwards);
  if (phase != Phase::kActive && !fills) return {phase};

  const double active_time = std::clamp(*local_time - timing.delay, 0.0, timing.ActiveDuration());
  const bool is_at_end = phase != Phase::kBefore && active_time == timing.ActiveDuration();
  const double overall =
      timing.iteration_start + (is_at_end              ? timing.iterations
                                : timing.duration == 0 ? 0
                                                       : active_time / timing.duration);
  double iteration = std::floor(overall);
  double progress = std::isinf(overall) ? 0 : overall - iteration;
  // The end of the last iteration is not the start of another.
  if (progress == 0 && is_at_end && timing.iterations != 0) {
    progress = 1;
    --iteration;
  }
  const bool is_reversed = IsReversed(timing.direction, iteration);
  const bool is_before = phase == (is_reversed ? Phase::kAfter : Phase::kBefore);
  return {phase, Ease(timing.easing, is_reversed ? 1 - progress : progress, is_before), iteration};
}

}  // namespace animation
