#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "renderer_proc/animation/effect.h"
#include "renderer_proc/web/events/event_target.h"

namespace animation {

class Timeline;

// Plays an effect: Web Animations, section 4.4. Its current time is `hold_time_` while it stands
// still, and follows the timeline from `start_time_` while it runs.
class Animation : public web::EventTarget {
 public:
  static const script::Interface<Animation> kInterface;

  // In composite order: a later kind overrides an earlier one.
  enum class Kind : uint8_t { kTransition, kCssAnimation, kScript };
  enum class PlayState : uint8_t { kIdle, kRunning, kPaused, kFinished };
  enum class ReplaceState : uint8_t { kActive, kRemoved, kPersisted };

  Animation(Timeline& timeline, KeyframeEffect& effect, Kind kind = Kind::kScript);

  Timeline& timeline() const { return timeline_; }
  KeyframeEffect& effect() const { return *effect_; }
  Kind kind() const { return kind_; }
  std::pair<Kind, uint64_t> composite_order() const { return {kind_, sequence_}; }

  std::optional<double> CurrentTime() const;
  std::optional<double> start_time() const { return start_time_; }
  double playback_rate() const { return playback_rate_; }
  // To script, reverse() changes the rate only when the animation is ready again.
  double ShownPlaybackRate() const { return is_reversing_ ? -playback_rate_ : playback_rate_; }
  // It waits for the next frame to start or to pause.
  bool is_pending() const { return pending_ != Pending::kNothing; }
  PlayState State() const;
  // Whether its current time moves with the timeline's.
  bool IsMoving() const { return start_time_ && !hold_time_ && playback_rate_ != 0; }
  // Whether it is yet to finish, or fills.
  bool IsRelevant() const;

  void Play() { Play(true); }
  void Pause();
  void Finish();
  void Cancel();
  void Reverse();
  void SetCurrentTime(double time);
  void SetStartTime(std::optional<double> time);
  void SetPlaybackRate(double rate);
  void DidChangeEffect() { DidChange(false); }

  script::Promise Ready() { return ready_.Get(*this); }
  script::Promise Finished() { return finished_.Get(*this); }

  ReplaceState replace_state() const { return replace_state_; }
  void Persist();
  // Later animations hide all that it does.
  void RemoveAsReplaced();

  // For the timeline, once a frame.
  void CompletePendingTask(double frame_time);
  virtual void Tick() { UpdateFinishedState(false); }

  std::string id;

  void Trace(script::Tracer& tracer) const override;

 protected:
  void Play(bool rewinds);
  // Called before the times are cleared.
  virtual void WillCancel() {}

 private:
  friend class Timeline;
  enum class Pending : uint8_t { kNothing, kPlay, kPause };

  // Most animations never have their promises looked at, so each is made when it is first read.
  class LazyPromise {
   public:
    explicit LazyPromise(bool is_resolved) : is_resolved_(is_resolved) {}
    bool is_resolved() const { return is_resolved_; }
    script::Promise Get(Animation& owner);
    void Resolve(Animation& owner);
    // Both leave a new promise in its place.
    void Reset(bool is_resolved);
    void Abort(bool is_resolved);
    void Trace(script::Tracer& tracer) const { tracer.Visit(promise_); }

   private:
    script::Traced promise_;
    bool is_resolved_;
  };

  double EndTime() const { return effect_->timing().EndTime(); }
  std::optional<double> TimeSinceStart() const;
  void SetPending(Pending task);
  void Seek(double time);
  void HoldAtLimit(bool did_seek);
  void UpdateFinishedState(bool did_seek);
  void NotifyFinished();
  void DidChange(bool did_seek);

  Timeline& timeline_;
  KeyframeEffect* effect_;
  Kind kind_;
  uint64_t sequence_;
  std::optional<double> start_time_;
  std::optional<double> hold_time_;
  std::optional<double> previous_time_;
  double playback_rate_ = 1;
  bool is_reversing_ = false;
  Pending pending_ = Pending::kNothing;
  ReplaceState replace_state_ = ReplaceState::kActive;
  LazyPromise ready_{true};
  LazyPromise finished_{false};
  bool is_notification_queued_ = false;

  // The timeline's.
  bool is_ticking_ = false;
  // It has changed since the last Tick.
  bool needs_tick_ = false;
  Sample last_sample_;
};

}  // namespace animation
