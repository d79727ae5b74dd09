#pragma once

#include <cstddef>

#include "renderer_proc/css/computed_style.h"
#include "renderer_proc/layout/geometry.h"

// CSS Box Alignment, which flexbox, grid, blocks and positioned boxes share.
namespace layout {

// `align-self` and `justify-self`, with `auto` looked up in the parent.
css::Align AlignSelfOf(const css::ComputedStyle& item, const css::ComputedStyle& parent);
css::Align JustifySelfOf(const css::ComputedStyle& item, const css::ComputedStyle& parent);

inline bool Stretches(css::Align align) {
  return align == css::Align::kNormal || align == css::Align::kStretch;
}

// Turns the keywords that name an end of the axis into kStart or kEnd, as seen from the end where
// layout starts. `is_reversed` is for a flex axis that runs against the text.
css::Align FlowRelative(css::Align align, bool is_reversed, bool is_rtl);

// How far from the start one thing goes, with so much space to spare.
LayoutUnit AlignmentOffset(css::Align align, LayoutUnit free);

// The same for several things in a row.
struct Distribution {
  LayoutUnit offset;
  double between = 0;
  // All the space that comes before the thing at this index.
  LayoutUnit Before(size_t index) const {
    return offset + LayoutUnit::Nearest(between * static_cast<double>(index));
  }
};
Distribution Distribute(css::Align align, LayoutUnit free, size_t count);

// Gives free space to the margins that are `auto`. Returns false if neither is.
bool FillAutoMargins(const css::Length& start_style, const css::Length& end_style, LayoutUnit free,
                     LayoutUnit& start, LayoutUnit& end);

}  // namespace layout
