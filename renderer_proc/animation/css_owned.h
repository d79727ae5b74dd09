#pragma once

#include <string>

#include "renderer_proc/animation/animation.h"

namespace css {
struct Rule;
}

namespace animation {

class EffectStack;

// An animation that style made. It sends events to its element as it passes from phase to phase.
class CssOwnedAnimation : public Animation {
 public:
  CssOwnedAnimation(Timeline& timeline, KeyframeEffect& effect, Kind kind, std::string name)
      : Animation(timeline, effect, kind), name_(std::move(name)) {}

  // Of the property, or of the keyframes.
  const std::string& name() const { return name_; }
  void Tick() override;

 private:
  void WillCancel() override;
  void Send(const char* stage, double elapsed_ms);

  std::string name_;
  Phase reported_phase_ = Phase::kIdle;
  double reported_iteration_ = 0;
  double cancelled_at_ = 0;
};

class CssTransition : public CssOwnedAnimation {
 public:
  static const script::Interface<CssTransition> kInterface;
  using CssOwnedAnimation::CssOwnedAnimation;

  // CSS Transitions, "starting of transitions". The base style has changed from `before`.
  static void Update(EffectStack& stack, const css::StylePtr& before, const css::StylePtr& after);

  // Whether a transition of `display` keeps the element shown, though `after` hides it.
  static bool DelaysHiding(const EffectStack& stack, const css::ComputedStyle& before,
                           const css::ComputedStyle& after);

 private:
  struct Parameters;
  static void UpdateProperty(EffectStack& stack, css::PropertyId id, const Parameters& parameters,
                             const css::StylePtr& before, const css::StylePtr& after);

  css::PropertyId property_{};
  css::StylePtr end_;
  // A transition back to this value is a reversal, and takes only as long as the way out did.
  css::StylePtr reversing_start_;
  double shortening_ = 1;
};

class CssAnimation : public CssOwnedAnimation {
 public:
  static const script::Interface<CssAnimation> kInterface;
  using CssOwnedAnimation::CssOwnedAnimation;

  // Starts, changes and cancels animations to match `animation-name`. Null cancels them all.
  static void Update(EffectStack& stack, const css::ComputedStyle* style);

 private:
  void Follow(const css::ComputedStyle& style, size_t index, const css::Rule& keyframes);

  // What style last said. Until that changes, script's word stands.
  Timing declared_timing_;
  bool is_declared_paused_ = false;
};

}  // namespace animation
