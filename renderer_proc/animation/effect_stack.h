#pragma once

#include <memory>
#include <string>
#include <vector>

#include "renderer_proc/animation/animation.h"
#include "renderer_proc/animation/compositor_animation.h"
#include "renderer_proc/css/animator.h"

namespace animation {

class CssAnimation;

// The animations of one element or pseudo-element, which are applied in order on top of the style
// that the cascade gave it. The element keeps its stacks alive.
class EffectStack : public script::Object {
 public:
  static EffectStack* Find(const dom::Element& element, css::Pseudo pseudo);
  static EffectStack& Of(dom::Element& element, css::Pseudo pseudo);
  // The stacks of one element form a list. Null if it has none.
  static EffectStack* FirstOf(const dom::Element& element);
  EffectStack* next() const { return next_; }

  EffectStack(dom::Element& element, css::Pseudo pseudo, EffectStack* next)
      : element_(&element), pseudo_(pseudo), next_(next) {}

  // These find the stack from the animation's target.
  static void DidChange(Animation& animation);
  static void RemoveReplacedBy(Animation& animation);
  // Whether it changes something that only the main thread can show.
  static bool NeedsMainFrames(const Animation& animation);

  dom::Element& element() const { return *element_; }
  // In composite order. It may still hold some that are no longer relevant.
  const std::vector<Animation*>& animations() const { return animations_; }
  template <typename T>
  std::vector<T*> All() const {
    std::vector<T*> all;
    for (Animation* each : animations_) {
      if (T* one = script::Cast<T>(each)) all.push_back(one);
    }
    return all;
  }
  // Those that `animation-name` lists, finished ones too, as they must not start again.
  std::vector<CssAnimation*> css_animations;

  template <typename T>
  T& NewAnimation(Animation::Kind kind, const Timing& timing, const std::string& name) {
    return script::New<T>(timeline(), script::New<KeyframeEffect>(element_, pseudo_, timing), kind,
                          name);
  }

  css::Animator::Result Animate(const css::Animator::Subject& subject);
  // The element has left the document, or been hidden.
  void DidLoseStyle();

  std::shared_ptr<const CompositorAnimation> ForCompositor();

  void Trace(script::Tracer& tracer) const override;

 private:
  Timeline& timeline() const;
  bool FollowBaseStyle(const css::StylePtr& base);
  css::StylePtr ApplyAnimations(const css::ComputedStyle& parent) const;

  dom::Element* element_;
  css::Pseudo pseudo_;
  EffectStack* next_;
  std::vector<Animation*> animations_;
  // Null while the element is not shown.
  css::StylePtr base_;
  uint64_t rules_version_ = 0;
  bool is_animating_ = false;
  bool has_changed_ = false;
  // Null until the compositor asks, and again after any change.
  std::shared_ptr<const CompositorAnimation> for_compositor_;
};

// See compositor_animation.cc. Null if none of them animates a transform or the opacity.
std::shared_ptr<const CompositorAnimation> MakeCompositorAnimation(
    const css::StylePtr& base, const std::vector<Animation*>& animations);

}  // namespace animation
