#pragma once

#include <vector>

#include "renderer_proc/animation/keyframes.h"
#include "renderer_proc/animation/timing.h"
#include "script/object.h"

namespace dom {
class Element;
}

namespace animation {

class Animation;

// What an animation does: to which element, with which keyframes, and for how long.
class KeyframeEffect : public script::Object {
 public:
  static const script::Interface<KeyframeEffect> kInterface;
  // Its parent interface.
  static const script::Interface<KeyframeEffect> kAnimationEffectInterface;

  static KeyframeEffect& FromScript(dom::Element* target, const script::Value& keyframes,
                                    const std::optional<script::Value>& options);
  KeyframeEffect(dom::Element* target, css::Pseudo pseudo, Timing timing)
      : target_(target), pseudo_(pseudo), timing_(std::move(timing)) {}

  dom::Element* target() const { return target_; }
  css::Pseudo pseudo() const { return pseudo_; }
  Animation* animation() const { return animation_; }
  void set_animation(Animation& animation) { animation_ = &animation; }

  const Timing& timing() const { return timing_; }
  void SetTiming(const Timing& timing);
  Sample SampleNow() const;

  const std::vector<Keyframe>& keyframes() const { return keyframes_; }
  void SetKeyframes(std::vector<Keyframe> keyframes, css::TimingFunction first_easing = {});

  // Empty until the target has a style.
  std::span<const Track> tracks() const { return tracks_ ? *tracks_ : std::span<const Track>(); }
  const Tracks& shared_tracks() const { return tracks_; }
  // Computes the keyframes if they, or the style that they depend on, have changed.
  void UpdateTracks(const css::ComputedStyle& base, const css::ComputedStyle& parent,
                    bool style_changed);
  // For a transition, which starts from computed values.
  void SetFixedTrack(Track track);

  void Trace(script::Tracer& tracer) const override;

 private:
  dom::Element* target_;
  css::Pseudo pseudo_;
  Animation* animation_ = nullptr;
  Timing timing_;
  std::vector<Keyframe> keyframes_;
  css::TimingFunction first_easing_;
  Tracks tracks_;
};

}  // namespace animation
