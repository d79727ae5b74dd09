#include "renderer_proc/animation/effect.h"

#include "renderer_proc/animation/animation.h"
#include "renderer_proc/css/style_engine.h"

namespace animation {

void KeyframeEffect::SetTiming(const Timing& timing) {
  if (std::exchange(timing_, timing) != timing && animation_) animation_->DidChangeEffect();
}

Sample KeyframeEffect::SampleNow() const {
  return animation_ ? SampleAt(timing_, animation_->CurrentTime(), animation_->playback_rate())
                    : Sample();
}

void KeyframeEffect::SetKeyframes(std::vector<Keyframe> keyframes,
                                  css::TimingFunction first_easing) {
  keyframes_ = std::move(keyframes);
  first_easing_ = std::move(first_easing);
  tracks_ = nullptr;
}

void KeyframeEffect::UpdateTracks(const css::ComputedStyle& base, const css::ComputedStyle& parent,
                                  bool style_changed) {
  if (keyframes_.empty() || (tracks_ && !style_changed)) return;
  tracks_ = ComputeTracks(keyframes_, first_easing_, base, parent,
                          css::StyleEngine::Of(*target_).resolver().environment());
}

void KeyframeEffect::SetFixedTrack(Track track) {
  tracks_ = std::make_shared<const std::vector<Track>>(1, std::move(track));
}

void KeyframeEffect::Trace(script::Tracer& tracer) const { tracer.Visit(target_, animation_); }

}  // namespace animation
