#include "renderer_proc/animation/keyframes.h"

#include <algorithm>

#include "renderer_proc/animation/interpolate.h"
#include "renderer_proc/animation/timing.h"
#include "renderer_proc/css/properties/compute.h"

namespace animation {

void Track::Apply(double progress, css::ComputedStyle& style) const {
  const auto to =
      std::ranges::upper_bound(stops.begin() + 1, stops.end() - 1, progress, {}, &Stop::offset);
  const auto from = to - 1;
  const css::ComputedStyle& start = from->style ? *from->style : style;
  const css::ComputedStyle& end = to->style ? *to->style : style;
  const double length = to->offset - from->offset;
  const double share = length > 0 ? Ease(from->easing, (progress - from->offset) / length)
                       : progress < to->offset ? 0
                                               : 1;
  if (!Interpolate(property, start, end, share, style))
    css::CopyValue(property, share < 0.5 ? start : end, style);
}

Tracks ComputeTracks(const std::vector<Keyframe>& keyframes,
                     const css::TimingFunction& first_easing, const css::ComputedStyle& base,
                     const css::ComputedStyle& parent, const css::Environment& environment) {
  std::vector<Track> tracks;
  css::TimingFunction start_easing = first_easing;
  for (const Keyframe& keyframe : keyframes) {
    std::vector<css::PropertyId> properties;
    const auto style = std::make_shared<const css::ComputedStyle>(
        css::ApplyKeyframe(base, parent, *keyframe.declarations, environment, properties));
    const bool has_easing =
        std::ranges::count(properties, css::PropertyId::kAnimationTimingFunction) > 0;
    if (has_easing && keyframe.offset == 0) start_easing = style->animation_timing_function()[0];
    for (const css::PropertyId id : properties) {
      if (!IsAnimatable(id)) continue;
      auto track = std::ranges::find(tracks, id, &Track::property);
      if (track == tracks.end()) track = tracks.insert(track, {id});
      track->stops.push_back(
          {keyframe.offset, style,
           has_easing ? style->animation_timing_function()[0] : keyframe.easing});
    }
  }
  for (Track& track : tracks) {
    if (track.stops.front().offset > 0)
      track.stops.insert(track.stops.begin(), {0, nullptr, start_easing});
    if (track.stops.back().offset < 1) track.stops.push_back({1});
  }
  return std::make_shared<const std::vector<Track>>(std::move(tracks));
}

}  // namespace animation
