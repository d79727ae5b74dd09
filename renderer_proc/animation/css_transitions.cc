#include <algorithm>
#include <cmath>
#include <map>

#include "renderer_proc/animation/css_owned.h"
#include "renderer_proc/animation/effect_stack.h"
#include "renderer_proc/animation/interpolate.h"
#include "renderer_proc/css/properties/compute.h"
#include "renderer_proc/css/properties/shorthands.h"

namespace animation {

using css::ComputedStyle;
using css::PropertyId;
using css::StylePtr;

// What `transition` says of one property.
struct CssTransition::Parameters {
  Parameters(const ComputedStyle& style, size_t index)
      : timing{.delay = style.transition_delay().Cyclic(index) * 1000,
               .duration = style.transition_duration().Cyclic(index) * 1000,
               .fill = css::FillMode::kBackwards,
               .easing = style.transition_timing_function().Cyclic(index)},
        allows_discrete(style.transition_behavior().Cyclic(index) == "allow-discrete") {}

  Timing timing;
  bool allows_discrete;
};

namespace {

// Calls `visit` with each physical longhand that an item of `transition-property` stands for.
template <typename Visit>
void ForEachLonghand(const std::string& name, css::Direction direction, Visit visit) {
  const std::optional<PropertyId> id = css::FindProperty(name);
  if (!id) return;
  const css::Shorthand* shorthand = css::ShorthandOf(*id);
  if (!shorthand) return visit(css::ToPhysical(*id, direction));
  for (const auto& member : css::MembersOf(*shorthand))
    visit(css::ToPhysical(member.id, direction));
}

// For each property, its last place in `transition-property`.
using Places = std::array<std::optional<size_t>, css::kPhysicalCount>;

Places PlacesOf(const ComputedStyle& style) {
  Places places;
  for (size_t i = 0; i < style.transition_property().size(); ++i) {
    ForEachLonghand(style.transition_property()[i], style.direction(), [&](PropertyId id) {
      if (IsAnimatable(id)) places[css::IndexOf(id)] = i;
    });
  }
  return places;
}

bool CanInterpolate(PropertyId id, const ComputedStyle& from, const ComputedStyle& to) {
  if (id == PropertyId::kDisplay) return false;
  ComputedStyle scratch = from;
  return Interpolate(id, from, to, 0.5, scratch);
}

}  // namespace

bool CssTransition::DelaysHiding(const EffectStack& stack, const ComputedStyle& before,
                                 const ComputedStyle& after) {
  if (before.display() == css::Display::kNone) {
    return std::ranges::any_of(stack.All<CssTransition>(), [](const CssTransition* each) {
      return each->property_ == PropertyId::kDisplay && each->IsRelevant();
    });
  }
  const std::optional<size_t> place = PlacesOf(after)[css::IndexOf(PropertyId::kDisplay)];
  if (!place) return false;
  const Parameters parameters(after, *place);
  return parameters.allows_discrete && parameters.timing.EndTime() > 0;
}

void CssTransition::Update(EffectStack& stack, const StylePtr& before, const StylePtr& after) {
  const bool is_shown = before && after;
  const Places places = is_shown ? PlacesOf(*after) : Places();
  for (CssTransition* running : stack.All<CssTransition>()) {
    if (!places[css::IndexOf(running->property_)] && running->State() != PlayState::kFinished)
      running->Cancel();
  }
  // Those that start together are ordered by name.
  std::map<std::string_view, std::pair<PropertyId, size_t>> changed;
  for (size_t i = 0; i < places.size(); ++i) {
    const PropertyId id = css::PropertyAt(i);
    const std::optional<size_t> place = places[i];
    if (place && !css::HaveSameValue(id, *before, *after)) changed[css::NameOf(id)] = {id, *place};
  }
  for (const auto& [name, entry] : changed)
    UpdateProperty(stack, entry.first, {*after, entry.second}, before, after);
}

void CssTransition::UpdateProperty(EffectStack& stack, PropertyId id, const Parameters& parameters,
                                   const StylePtr& before, const StylePtr& after) {
  Timing timing = parameters.timing;
  StylePtr start = before;
  StylePtr reversing_start;
  double shortening = 1;
  for (CssTransition* running : stack.All<CssTransition>()) {
    const std::optional<double> progress = running->effect().SampleNow().progress;
    if (running->property_ != id || !progress) continue;
    auto current = std::make_shared<ComputedStyle>(*before);
    for (const Track& track : running->effect().tracks()) track.Apply(*progress, *current);
    start = current;
    if (css::HaveSameValue(id, *running->reversing_start_, *after)) {
      shortening =
          std::min(std::abs(*progress * running->shortening_ + 1 - running->shortening_), 1.0);
      reversing_start = running->end_;
    }
    running->Cancel();
  }
  if (timing.duration + timing.delay <= 0 || css::HaveSameValue(id, *start, *after)) return;
  if (!parameters.allows_discrete && !CanInterpolate(id, *start, *after)) return;
  timing.duration *= shortening;
  if (timing.delay < 0) timing.delay *= shortening;

  auto& transition = stack.NewAnimation<CssTransition>(Kind::kTransition, timing, css::NameOf(id));
  transition.effect().SetFixedTrack({id, {{0, start}, {1, after}}});
  transition.property_ = id;
  transition.end_ = after;
  transition.reversing_start_ = reversing_start ? reversing_start : start;
  transition.shortening_ = shortening;
  transition.Play();
  // Chromium: its first events are queued at once, so even one that is cancelled in this task has
  // them.
  transition.Tick();
}

}  // namespace animation
