#include "renderer_proc/animation/install.h"

#include <algorithm>

#include "renderer_proc/animation/css_owned.h"
#include "renderer_proc/animation/effect_stack.h"
#include "renderer_proc/animation/events.h"
#include "renderer_proc/animation/timeline.h"
#include "renderer_proc/css/style_engine.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/window.h"
#include "script/bindings.h"

namespace animation {
namespace {

using AnimationList = std::vector<script::Root<Animation>>;

class StyleAnimator : public script::Object, public css::Animator {
 public:
  explicit StyleAnimator(web::GlobalScope& scope) : scope_(scope) {}

  void WillUpdateStyle() override {
    if (auto* timeline = scope_.Find<Timeline>()) timeline->InvalidateMovedTargets();
  }

  // An element that only declares a `transition` needs no stack until its style changes.
  Result Animate(const Subject& subject) override {
    const css::StylePtr& base = subject.base;
    const bool may_start =
        base &&
        (subject.starting || base->animation_name() != css::InitialStyle().animation_name() ||
         (subject.before && subject.before != base));
    if (!may_start && !EffectStack::Find(subject.element, subject.pseudo)) return {base};
    return EffectStack::Of(subject.element, subject.pseudo).Animate(subject);
  }

  void DidRemove(dom::Element& element) override {
    for (EffectStack* stack = EffectStack::FirstOf(element); stack; stack = stack->next())
      stack->DidLoseStyle();
  }

 private:
  web::GlobalScope& scope_;
};

Animation& Animate(dom::Element& target, const script::Value& keyframes,
                   const std::optional<script::Value>& options) {
  auto& animation = script::New<Animation>(target.window().Get<Timeline>(),
                                           KeyframeEffect::FromScript(&target, keyframes, options));
  if (options && options->is_object()) script::Dictionary(*options).Read("id", animation.id);
  animation.Play();
  return animation;
}

AnimationList GetAnimations(dom::Node& root, bool of_subtree) {
  css::UpdateStyle(root.window().document(), "getAnimations");
  AnimationList list;
  for (const dom::Element& element : dom::InclusiveDescendantElements(root)) {
    for (const EffectStack* stack = EffectStack::FirstOf(element); stack; stack = stack->next()) {
      for (Animation* each : stack->animations()) {
        if (each->IsRelevant() && (of_subtree || each->effect().pseudo() == css::Pseudo::kNone))
          list.emplace_back(each);
      }
    }
    if (!of_subtree) break;
  }
  std::ranges::sort(list, {}, [](const auto& each) { return each->composite_order(); });
  return list;
}

}  // namespace

void Install(dom::Window& window) {
  css::StyleEngine::Of(window.document()).set_animator(window.Get<StyleAnimator>());
  script::Extend(dom::Element::kInterface, [](script::Members& members) {
    members.Method("animate", Animate);
    members.Method("getAnimations", [](dom::Element& self, const script::Dictionary& options) {
      bool subtree = false;
      options.Read("subtree", subtree);
      return GetAnimations(self, subtree);
    });
  });
  script::Extend(dom::Document::kInterface, [](script::Members& members) {
    members.Attribute(
        "timeline", [](dom::Document& self) -> Timeline& { return self.window().Get<Timeline>(); });
    members.Method("getAnimations", [](dom::Document& self) { return GetAnimations(self, true); });
  });
  script::Expose(Animation::kInterface, CssTransition::kInterface, CssAnimation::kInterface,
                 KeyframeEffect::kInterface, KeyframeEffect::kAnimationEffectInterface,
                 Timeline::kInterface);
  ExposeEvents();
}

}  // namespace animation
