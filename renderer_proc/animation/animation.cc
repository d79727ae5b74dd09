#include "renderer_proc/animation/animation.h"

#include <algorithm>
#include <cmath>

#include "renderer_proc/animation/effect_stack.h"
#include "renderer_proc/animation/events.h"
#include "renderer_proc/animation/timeline.h"
#include "renderer_proc/dom/window.h"

namespace animation {

script::Promise Animation::LazyPromise::Get(Animation& owner) {
  if (promise_.is_undefined()) {
    promise_ = is_resolved_ ? script::Promise::Resolved(script::Value::From(owner))
                            : script::Promise::New();
  }
  return script::Promise(promise_.get());
}

void Animation::LazyPromise::Resolve(Animation& owner) {
  is_resolved_ = true;
  if (!promise_.is_undefined()) Get(owner).Resolve(script::Value::From(owner));
}

void Animation::LazyPromise::Reset(bool is_resolved) {
  promise_ = script::Value();
  is_resolved_ = is_resolved;
}

void Animation::LazyPromise::Abort(bool is_resolved) {
  if (!promise_.is_undefined()) {
    const script::Promise promise(promise_.get());
    promise.MarkAsHandled();
    promise.Reject(script::NewDomException("AbortError", "The user aborted a request."));
  }
  Reset(is_resolved);
}

Animation::Animation(Timeline& timeline, KeyframeEffect& effect, Kind kind)
    : timeline_(timeline), effect_(&effect), kind_(kind), sequence_(timeline.NextSequence()) {
  effect.set_animation(*this);
}

void Animation::Trace(script::Tracer& tracer) const {
  EventTarget::Trace(tracer);
  tracer.Visit(effect_, ready_, finished_);
}

// ---- State ----

// To the microsecond, so that 100 ms after the start is not a hair before it.
std::optional<double> Animation::TimeSinceStart() const {
  if (!start_time_) return std::nullopt;
  return std::round((timeline_.Now() - *start_time_) * playback_rate_ * 1000) / 1000;
}

std::optional<double> Animation::CurrentTime() const {
  if (hold_time_) return hold_time_;
  const std::optional<double> time = TimeSinceStart();
  if (!time) return std::nullopt;
  // It may have reached its end since the last frame, which would have made it hold there.
  return playback_rate_ < 0 ? std::max(*time, 0.0) : std::min(*time, EndTime());
}

Animation::PlayState Animation::State() const {
  const std::optional<double> time = CurrentTime();
  if (!time) return PlayState::kIdle;
  if (pending_ == Pending::kPause || (!start_time_ && pending_ != Pending::kPlay))
    return PlayState::kPaused;
  const bool is_over = playback_rate_ > 0 ? *time >= EndTime() : playback_rate_ < 0 && *time <= 0;
  return is_over ? PlayState::kFinished : PlayState::kRunning;
}

bool Animation::IsRelevant() const {
  const Sample sample = effect_->SampleNow();
  const Phase ahead = playback_rate_ > 0 ? Phase::kBefore : Phase::kAfter;
  return replace_state_ != ReplaceState::kRemoved && (sample.progress || sample.phase == ahead);
}

void Animation::HoldAtLimit(bool did_seek) {
  const std::optional<double> time = did_seek && hold_time_ ? hold_time_ : TimeSinceStart();
  if (!time || !start_time_ || is_pending() || playback_rate_ == 0) return;
  if (playback_rate_ > 0 && *time >= EndTime()) {
    hold_time_ = did_seek ? *time : std::max(previous_time_.value_or(0), EndTime());
  } else if (playback_rate_ < 0 && *time <= 0) {
    hold_time_ = did_seek ? *time : std::min(previous_time_.value_or(0), 0.0);
  } else {
    if (did_seek && hold_time_) start_time_ = timeline_.Now() - *hold_time_ / playback_rate_;
    hold_time_.reset();
  }
}

void Animation::UpdateFinishedState(bool did_seek) {
  HoldAtLimit(did_seek);
  previous_time_ = CurrentTime();
  if (State() != PlayState::kFinished) {
    if (finished_.is_resolved()) finished_.Reset(false);
  } else if (!finished_.is_resolved() && !std::exchange(is_notification_queued_, true)) {
    timeline_.window().loop().QueueMicrotask("animation finished", [self = script::Root(*this)] {
      if (self->is_notification_queued_) self->NotifyFinished();
    });
  }
}

void Animation::NotifyFinished() {
  is_notification_queued_ = false;
  if (State() != PlayState::kFinished || finished_.is_resolved()) return;
  finished_.Resolve(*this);
  QueuePlaybackEvent(*this, "finish");
}

void Animation::DidChange(bool did_seek) {
  UpdateFinishedState(did_seek);
  timeline_.DidChange(*this);
  EffectStack::DidChange(*this);
}

// ---- Playing ----

void Animation::SetPending(Pending task) {
  const bool was_pending = is_pending();
  pending_ = task;
  is_reversing_ &= is_pending();
  if (is_pending() && !was_pending) ready_.Reset(false);
  if (!is_pending() && was_pending) ready_.Resolve(*this);
}

void Animation::Play(bool rewinds) {
  const std::optional<double> time = CurrentTime();
  if (playback_rate_ >= 0 && (!time || (rewinds && (*time < 0 || *time >= EndTime())))) {
    hold_time_ = 0;
  } else if (playback_rate_ < 0 && (!time || (rewinds && (*time <= 0 || *time > EndTime())))) {
    if (std::isinf(EndTime())) {
      throw script::DomException("InvalidStateError",
                                 "Cannot play reversed Animation with infinite target effect end.");
    }
    hold_time_ = EndTime();
  }
  if (!hold_time_) return;
  start_time_.reset();
  SetPending(Pending::kPlay);
  DidChange(false);
}

// Simplified: the time stops at once, though `ready` waits for the next frame.
void Animation::Pause() {
  if (State() == PlayState::kPaused) return;
  if (!CurrentTime()) Play(true);
  hold_time_ = CurrentTime();
  start_time_.reset();
  SetPending(Pending::kPause);
  DidChange(false);
}

void Animation::CompletePendingTask(double frame_time) {
  if (pending_ == Pending::kPlay && hold_time_) {
    start_time_ = playback_rate_ == 0 ? frame_time : frame_time - *hold_time_ / playback_rate_;
    if (playback_rate_ != 0) hold_time_.reset();
  }
  SetPending(Pending::kNothing);
  DidChange(false);
}

void Animation::Finish() {
  if (playback_rate_ == 0 || (playback_rate_ > 0 && std::isinf(EndTime()))) {
    throw script::DomException("InvalidStateError",
                               playback_rate_ == 0
                                   ? "Cannot finish Animation with a playbackRate of 0."
                                   : "Cannot finish Animation with an infinite target effect end.");
  }
  const double limit = playback_rate_ > 0 ? EndTime() : 0;
  hold_time_ = limit;
  start_time_ = timeline_.Now() - limit / playback_rate_;
  SetPending(Pending::kNothing);
  DidChange(true);
  NotifyFinished();
}

void Animation::Cancel() {
  if (State() == PlayState::kIdle) return;
  WillCancel();
  if (std::exchange(pending_, Pending::kNothing) != Pending::kNothing) ready_.Abort(true);
  is_reversing_ = false;
  finished_.Abort(false);
  hold_time_.reset();
  start_time_.reset();
  QueuePlaybackEvent(*this, "cancel");
  DidChange(false);
  // Chromium: `transitioncancel` and `animationcancel` are queued at once.
  Tick();
}

void Animation::Reverse() {
  const bool was_reversing = is_reversing_;
  SetPlaybackRate(-playback_rate_);
  if (!hold_time_) hold_time_ = CurrentTime();
  Play(true);
  is_reversing_ = !was_reversing;
}

void Animation::Seek(double time) {
  if (!hold_time_ && start_time_ && playback_rate_ != 0) {
    start_time_ = timeline_.Now() - time / playback_rate_;
  } else {
    hold_time_ = time;
  }
}

void Animation::SetCurrentTime(double time) {
  Seek(time);
  if (pending_ == Pending::kPause) SetPending(Pending::kNothing);
  DidChange(true);
}

void Animation::SetStartTime(std::optional<double> time) {
  hold_time_ = time && playback_rate_ != 0 ? std::nullopt : CurrentTime();
  start_time_ = time;
  SetPending(Pending::kNothing);
  DidChange(true);
}

void Animation::SetPlaybackRate(double rate) {
  const std::optional<double> time = CurrentTime();
  playback_rate_ = rate;
  is_reversing_ = false;
  if (time) Seek(*time);
  DidChange(true);
}

void Animation::Persist() {
  replace_state_ = ReplaceState::kPersisted;
  EffectStack::DidChange(*this);
}

void Animation::RemoveAsReplaced() {
  replace_state_ = ReplaceState::kRemoved;
  QueuePlaybackEvent(*this, "remove");
  EffectStack::DidChange(*this);
}

}  // namespace animation
