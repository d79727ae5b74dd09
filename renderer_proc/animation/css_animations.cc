#include <algorithm>

#include "renderer_proc/animation/css_owned.h"
#include "renderer_proc/animation/effect_stack.h"
#include "renderer_proc/css/style_engine.h"

namespace animation {
namespace {

Timing TimingOf(const css::ComputedStyle& style, size_t index) {
  return {.delay = style.animation_delay().Cyclic(index) * 1000,
          .duration = style.animation_duration().Cyclic(index) * 1000,
          .iterations = style.animation_iteration_count().Cyclic(index),
          .direction = style.animation_direction().Cyclic(index),
          .fill = style.animation_fill_mode().Cyclic(index)};
}

// Of two keyframes at one offset the later wins, so the earlier keeps only what the later lacks.
std::vector<Keyframe> KeyframesOf(const css::Rule& rule, const css::TimingFunction& easing) {
  std::vector<Keyframe> keyframes;
  for (const css::RulePtr& child : rule.children) {
    for (const double offset : child->offsets)
      keyframes.push_back({offset, easing, {child, &child->declarations}});
  }
  std::ranges::stable_sort(keyframes, {}, &Keyframe::offset);
  for (size_t i = 1; i < keyframes.size(); ++i) {
    if (keyframes[i].offset != keyframes[i - 1].offset) continue;
    auto earlier = std::make_shared<css::DeclarationBlock>(*keyframes[i - 1].declarations);
    for (const css::Declaration& each : keyframes[i].declarations->declarations())
      earlier->Remove({each.id, each.name});
    keyframes[i - 1].declarations = earlier;
  }
  return keyframes;
}

}  // namespace

void CssAnimation::Update(EffectStack& stack, const css::ComputedStyle* style) {
  std::vector<CssAnimation*> unclaimed = std::exchange(stack.css_animations, {});
  // The stack's list keeps them alive again only once they are claimed.
  const std::vector<script::Root<CssAnimation>> roots(unclaimed.begin(), unclaimed.end());
  for (size_t i = 0; style && i < style->animation_name().size(); ++i) {
    const std::string& name = style->animation_name()[i];
    const css::Rule* keyframes = css::StyleEngine::Of(stack.element()).index().FindKeyframes(name);
    if (!keyframes) continue;
    const auto old =
        std::ranges::find_if(unclaimed, [&](auto* each) { return each && each->name() == name; });
    const bool is_new = old == unclaimed.end();
    CssAnimation& animation =
        is_new ? stack.NewAnimation<CssAnimation>(Kind::kCssAnimation, Timing(), name)
               : *std::exchange(*old, nullptr);
    stack.css_animations.push_back(&animation);
    if (is_new) animation.effect().SetTiming(TimingOf(*style, i));
    if (is_new) animation.Play();
    animation.Follow(*style, i, *keyframes);
  }
  for (CssAnimation* each : unclaimed) {
    if (each) each->Cancel();
  }
}

void CssAnimation::Follow(const css::ComputedStyle& style, size_t index,
                          const css::Rule& keyframes) {
  const css::TimingFunction& easing = style.animation_timing_function().Cyclic(index);
  effect().SetKeyframes(KeyframesOf(keyframes, easing), easing);
  const Timing timing = TimingOf(style, index);
  if (std::exchange(declared_timing_, timing) != timing) effect().SetTiming(timing);
  const bool is_paused = style.animation_play_state().Cyclic(index) == css::PlayState::kPaused;
  if (std::exchange(is_declared_paused_, is_paused) == is_paused || State() == PlayState::kIdle)
    return;
  if (is_paused) return Pause();
  Play(false);
}

}  // namespace animation
