#include "renderer_proc/animation/css_owned.h"

#include <algorithm>

#include "renderer_proc/animation/events.h"

namespace animation {

void CssOwnedAnimation::Send(const char* stage, double elapsed_ms) {
  const std::string prefix = kind() == Kind::kTransition ? "transition" : "animation";
  QueueCssEvent(*this, prefix + stage, name_, elapsed_ms);
}

void CssOwnedAnimation::WillCancel() {
  const Timing& timing = effect().timing();
  cancelled_at_ =
      std::clamp(CurrentTime().value_or(0) - timing.delay, 0.0, timing.ActiveDuration());
}

// The tables of "event dispatch" in CSS Animations 2 and CSS Transitions 2.
void CssOwnedAnimation::Tick() {
  using enum Phase;
  Animation::Tick();
  // Chromium: a CSS animation sends nothing until it has a start time, which takes one frame.
  const bool is_starting = is_pending() && State() != PlayState::kPaused;
  if (is_starting && kind() == Kind::kCssAnimation) return;
  const Timing& timing = effect().timing();
  const Sample sample = effect().SampleNow();
  const Phase now = sample.phase;
  const Phase was = std::exchange(reported_phase_, now);
  const double previous_iteration = std::exchange(reported_iteration_, sample.iteration);
  const double start = std::clamp(0 - timing.delay, 0.0, timing.ActiveDuration());
  const double end = std::clamp(timing.EndTime() - timing.delay, 0.0, timing.ActiveDuration());

  if (now == was) {
    if (now != kActive || sample.iteration == previous_iteration || kind() == Kind::kTransition)
      return;
    const double boundary = sample.iteration + (previous_iteration > sample.iteration ? 1 : 0);
    return Send("iteration", (boundary - timing.iteration_start) * timing.duration);
  }
  if (now == kIdle) return was == kAfter ? void() : Send("cancel", cancelled_at_);
  if (was == kIdle && kind() == Kind::kTransition) Send("run", start);
  if (was == kIdle && now == kBefore) return;
  if (was != kActive) Send("start", was == kAfter ? end : start);
  if (now != kActive) Send("end", now == kBefore ? start : end);
}

}  // namespace animation
