#include "renderer_proc/animation/timeline.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "proto/settings.pb.h"
#include "renderer_proc/animation/animation.h"
#include "renderer_proc/animation/effect_stack.h"
#include "renderer_proc/animation/frames.h"
#include "renderer_proc/css/style_engine.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/window.h"

namespace animation {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

// How many milliseconds the main thread can leave a moving animation alone.
double TimeToNextWork(const Animation& animation) {
  const Timing& timing = animation.effect().timing();
  const double time = animation.CurrentTime().value_or(0);
  const double rate = animation.playback_rate();
  const double active_end = timing.delay + timing.ActiveDuration();
  if (rate < 0) return 0;
  if (time < timing.delay) return (timing.delay - time) / rate;
  if (time >= active_end) return (timing.EndTime() - time) / rate;
  if (EffectStack::NeedsMainFrames(animation)) return 0;
  // The compositor moves it, but the events of each iteration, and of the end, come from here.
  const double to_next_iteration =
      timing.duration - std::fmod(time - timing.delay, timing.duration);
  return std::min(to_next_iteration, std::min(active_end, timing.EndTime()) - time) / rate;
}

}  // namespace

Timeline::Timeline(web::GlobalScope& scope)
    : window_(static_cast<dom::Window&>(scope)), time_(scope.time_origin()) {
  window_.loop().AddObserver(*this);
}

void Timeline::QueuedEvent::Trace(script::Tracer& tracer) const { tracer.Visit(target, event); }

void Timeline::Trace(script::Tracer& tracer) const { tracer.Visit(ticking_, events_); }

void Timeline::SetTime(base::TimePoint time) {
  time_ = std::max(time_, time);
  now_ = window_.ToTimestamp(time_);
  is_time_fixed_ = true;
}

// Chromium: between frames, the clock moves to when the last one would have been.
double Timeline::Now() {
  if (!is_time_fixed_) {
    const base::Duration interval =
        base::FromMilliseconds(1000.0 / window_.settings().display().refresh_rate());
    const base::TimePoint real = window_.clock().Now();
    SetTime(real - (real - time_) % interval);
  }
  return now_;
}

void Timeline::DidRunTask(const loop::Task& /*task*/, base::TimePoint /*start*/,
                          base::TimePoint /*end*/) {
  is_time_fixed_ = false;
}

void Timeline::DidChange(Animation& animation) {
  animation.needs_tick_ = true;
  animation.last_sample_ = animation.effect().SampleNow();
  if (!std::exchange(animation.is_ticking_, true)) ticking_.push_back(&animation);
  RequestFrame();
}

void Timeline::QueueEvent(web::EventTarget& target, web::Event& event) {
  events_.push_back({&target, &event});
  if (!is_updating_) RequestFrame();
}

void Timeline::RequestFrame() { window_.loop().RequestFrame(); }

void Timeline::InvalidateMovedTargets() {
  if (ticking_.empty() || std::exchange(styled_at_, Now()) == Now()) return;
  for (Animation* animation : ticking_) {
    const Sample sample = animation->effect().SampleNow();
    dom::Element* target = animation->effect().target();
    if (std::exchange(animation->last_sample_, sample) != sample && target) {
      css::StyleEngine::Of(*target).DidChangeAnimations(*target);
    }
  }
}

// For animations of one kind. Chromium: their events go in tree order, and are not sorted by time.
void Timeline::Tick(size_t begin, size_t end) {
  const auto first_event = std::ssize(events_);
  for (size_t i = begin; i < end; ++i) {
    ticking_[i]->needs_tick_ = false;
    ticking_[i]->Tick();
  }
  const auto precedes = [](const QueuedEvent& a, const QueuedEvent& b) {
    const auto& first = static_cast<const dom::Node&>(*a.target);
    const auto& second = static_cast<const dom::Node&>(*b.target);
    return first.IsInActiveDocument() &&
           (!second.IsInActiveDocument() || dom::Precedes(first, second));
  };
  const std::span queued = std::span(events_).subspan(first_event);
  if (!std::ranges::is_sorted(queued, precedes)) std::ranges::stable_sort(queued, precedes);
}

bool Timeline::UpdateAndSendEvents(base::TimePoint frame_time) {
  SetTime(frame_time);
  const bool had_events = !events_.empty();
  if (ticking_.empty() && !had_events) return false;
  is_updating_ = true;
  std::ranges::sort(ticking_, {}, &Animation::composite_order);
  for (size_t begin = 0, end = 0; begin < ticking_.size(); begin = end) {
    while (end < ticking_.size() && ticking_[end]->kind() == ticking_[begin]->kind()) ++end;
    Tick(begin, end);
  }
  for (size_t i = 0; i < ticking_.size(); ++i) EffectStack::RemoveReplacedBy(*ticking_[i]);
  window_.loop().PerformMicrotaskCheckpoint();
  is_updating_ = false;
  SendEvents();
  return had_events;
}

void Timeline::SendEvents() {
  // Those that listeners cause wait for the next frame.
  const size_t count = events_.size();
  for (size_t i = 0; i < count; ++i) events_[i].target->Fire(*events_[i].event);
  events_.erase(events_.begin(), events_.begin() + static_cast<ptrdiff_t>(count));
}

void Timeline::StartPending() {
  for (size_t i = 0; i < ticking_.size(); ++i) {
    if (ticking_[i]->is_pending()) ticking_[i]->CompletePendingTask(Now());
  }
  ScheduleNextFrame();
}

void Timeline::ScheduleNextFrame() {
  if (wake_up_) window_.loop().CancelTask(*std::exchange(wake_up_, std::nullopt));
  std::erase_if(ticking_, [](Animation* animation) {
    animation->is_ticking_ = animation->IsMoving() || animation->needs_tick_;
    return !animation->is_ticking_;
  });
  double wait = kNever;
  for (const Animation* each : ticking_)
    wait = std::min(wait, each->IsMoving() ? TimeToNextWork(*each) : 0);
  if (ticking_.empty()) return;
  if (wait <= 0) return RequestFrame();
  // A wait can be endless, and a time point cannot.
  constexpr base::Duration kLongestWait = std::chrono::hours(24);
  const base::TimePoint due =
      time_ + base::FromMilliseconds(std::min(wait, base::ToMilliseconds(kLongestWait)));
  wake_up_ = window_.loop().QueueTaskAt(
      due, {loop::QueueOf(loop::TaskSource::kTimer), "animation wake-up", [this] {
              wake_up_.reset();
              RequestFrame();
            }});
}

bool UpdateAnimationsAndSendEvents(dom::Document& document, base::TimePoint frame_time) {
  return document.window().Get<Timeline>().UpdateAndSendEvents(frame_time);
}

void StartPendingAnimations(dom::Document& document) {
  document.window().Get<Timeline>().StartPending();
}

}  // namespace animation
