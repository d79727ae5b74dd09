#include "renderer_proc/animation/effect_stack.h"

#include <algorithm>
#include <bitset>
#include <ranges>

#include "base/auto_reset.h"
#include "renderer_proc/animation/css_owned.h"
#include "renderer_proc/animation/interpolate.h"
#include "renderer_proc/animation/timeline.h"
#include "renderer_proc/css/cascade/element_style.h"
#include "renderer_proc/css/style_engine.h"
#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/dom/window.h"

namespace animation {
namespace {

using PlayState = Animation::PlayState;

EffectStack* StackOf(const Animation& animation) {
  const KeyframeEffect& effect = animation.effect();
  return effect.target() ? EffectStack::Find(*effect.target(), effect.pseudo()) : nullptr;
}

bool IsReplaceable(const Animation& animation) {
  return animation.kind() == Animation::Kind::kScript &&
         animation.State() == PlayState::kFinished && animation.IsRelevant();
}

css::StylePtr IfShown(const css::StylePtr& style) {
  return style && style->display() != css::Display::kNone ? style : nullptr;
}

}  // namespace

EffectStack* EffectStack::FirstOf(const dom::Element& element) {
  const css::ElementStyle* data = css::ElementStyle::Find(&element);
  return data ? static_cast<EffectStack*>(data->animations) : nullptr;
}

EffectStack* EffectStack::Find(const dom::Element& element, css::Pseudo pseudo) {
  EffectStack* stack = FirstOf(element);
  while (stack && stack->pseudo_ != pseudo) stack = stack->next_;
  return stack;
}

EffectStack& EffectStack::Of(dom::Element& element, css::Pseudo pseudo) {
  if (EffectStack* stack = Find(element, pseudo)) return *stack;
  auto& made = script::New<EffectStack>(element, pseudo, FirstOf(element));
  made.base_ = IfShown(css::StyleOf(element, pseudo));
  css::ElementStyle::Of(element).animations = &made;
  return made;
}

Timeline& EffectStack::timeline() const { return element_->window().Get<Timeline>(); }

void EffectStack::Trace(script::Tracer& tracer) const {
  tracer.Visit(element_, next_, animations_, css_animations);
}

void EffectStack::DidChange(Animation& animation) {
  dom::Element* target = animation.effect().target();
  if (!target) return;
  EffectStack& stack = Of(*target, animation.effect().pseudo());
  std::vector<Animation*>& all = stack.animations_;
  const auto place =
      std::ranges::lower_bound(all, animation.composite_order(), {}, &Animation::composite_order);
  if (place == all.end() || *place != &animation) all.insert(place, &animation);
  stack.has_changed_ = true;
  stack.for_compositor_ = nullptr;
  if (!stack.is_animating_) css::StyleEngine::Of(*target).DidChangeAnimations(*target);
}

// Web Animations, "remove replaced animations". Without it, each animate() that fills forwards
// would stay on the stack for ever.
void EffectStack::RemoveReplacedBy(Animation& animation) {
  const EffectStack* stack = StackOf(animation);
  if (!stack || stack->animations_.size() < 2 || !IsReplaceable(animation)) return;
  std::bitset<css::kPhysicalCount> covered;
  for (Animation* each : stack->animations_ | std::views::reverse) {
    if (!IsReplaceable(*each) || each->effect().tracks().empty()) continue;
    const auto before = covered;
    for (const Track& track : each->effect().tracks()) covered.set(css::IndexOf(track.property));
    if (covered == before && each->replace_state() == Animation::ReplaceState::kActive)
      each->RemoveAsReplaced();
  }
}

bool EffectStack::NeedsMainFrames(const Animation& animation) {
  const EffectStack* stack = StackOf(animation);
  if (!stack || !stack->base_) return false;
  return std::ranges::any_of(animation.effect().tracks(), [stack](const Track& track) {
    return !stack->for_compositor_ || !IsComposited(track.property);
  });
}

std::shared_ptr<const CompositorAnimation> EffectStack::ForCompositor() {
  if (!for_compositor_ && base_) for_compositor_ = MakeCompositorAnimation(base_, animations_);
  return for_compositor_;
}

void EffectStack::DidLoseStyle() {
  const base::AutoReset inside(is_animating_, true);
  FollowBaseStyle(nullptr);
}

// Returns whether it has changed.
bool EffectStack::FollowBaseStyle(const css::StylePtr& base) {
  const uint64_t version = css::StyleEngine::Of(*element_).rules_version();
  const bool is_same = base == base_ || (base && base_ && *base == *base_);
  if (std::exchange(rules_version_, version) == version && is_same) return false;
  const css::StylePtr before = std::exchange(base_, base);
  CssTransition::Update(*this, before, base_);
  CssAnimation::Update(*this, base_.get());
  has_changed_ = true;
  return true;
}

css::Animator::Result EffectStack::Animate(const css::Animator::Subject& subject) {
  const base::AutoReset inside(is_animating_, true);
  if (!base_) base_ = IfShown(subject.starting);
  const bool is_shown =
      IfShown(subject.base) ||
      (base_ && subject.base && CssTransition::DelaysHiding(*this, *base_, *subject.base));
  const bool style_changed = FollowBaseStyle(is_shown ? subject.base : nullptr);
  has_changed_ |=
      std::erase_if(animations_, [](const Animation* each) { return !each->IsRelevant(); }) > 0;
  const bool has_changed = std::exchange(has_changed_, false);
  if (has_changed) for_compositor_ = nullptr;
  if (!base_ || animations_.empty()) return {subject.base};
  for (const Animation* each : animations_)
    each->effect().UpdateTracks(*base_, *subject.parent, style_changed);
  const css::StylePtr style = ApplyAnimations(*subject.parent);
  return {style, has_changed && style->animating() != css::ComputedStyle::Animating()};
}

// Simplified: an animation also overrides an `!important` declaration.
css::StylePtr EffectStack::ApplyAnimations(const css::ComputedStyle& parent) const {
  auto style = std::make_shared<css::ComputedStyle>(*base_);
  css::ComputedStyle::Animating animating;
  for (const Animation* each : animations_) {
    const std::optional<double> progress = each->effect().SampleNow().progress;
    const bool is_over = each->State() == PlayState::kFinished;
    for (const Track& track : each->effect().tracks()) {
      if (progress) track.Apply(*progress, *style);
      if (is_over || !IsComposited(track.property)) continue;
      (track.property == css::PropertyId::kOpacity ? animating.opacity : animating.transform) =
          true;
    }
  }
  style->set_animating(animating);
  if (style->display() != base_->display() || style->position() != base_->position() ||
      style->floating() != base_->floating()) {
    css::AdjustDisplay({{}, parent, parent.display(), !dom::FlatParentElement(*element_)}, *style);
  }
  return style;
}

}  // namespace animation
