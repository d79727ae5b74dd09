#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "renderer_proc/css/cascade/cascade.h"

namespace animation {

// As the author gave it, in @keyframes or to animate().
struct Keyframe {
  double offset = 0;
  // From here to the next keyframe. In @keyframes, an `animation-timing-function` overrides it.
  css::TimingFunction easing;
  std::shared_ptr<const css::DeclarationBlock> declarations;
};

// The computed keyframes of one property, from offset 0 to 1.
struct Track {
  struct Stop {
    double offset;
    // Holds the value. Null for the one that the property would have without this effect.
    css::StylePtr style;
    css::TimingFunction easing;
  };

  // Any thread may call it.
  void Apply(double progress, css::ComputedStyle& style) const;

  css::PropertyId property;
  std::vector<Stop> stops;
};
using Tracks = std::shared_ptr<const std::vector<Track>>;

// `keyframes` are sorted by offset. `first_easing` is for a property that has none at 0.
Tracks ComputeTracks(const std::vector<Keyframe>& keyframes,
                     const css::TimingFunction& first_easing, const css::ComputedStyle& base,
                     const css::ComputedStyle& parent, const css::Environment& environment);

}  // namespace animation
