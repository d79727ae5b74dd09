#pragma once

#include "renderer_proc/layout/box.h"

namespace layout {

// Computed when first asked for, and kept until something inside the box changes.
const Overflow& OverflowOf(const Box& box);
void InvalidateOverflow(Box& box);

// The least and the greatest scroll offset. The least is negative only for right-to-left and
// reversed content.
struct ScrollRange {
  Point min;
  Point max;

  // In whole pixels.
  Point Nearest(Point offset) const {
    return {Clamp(offset.x.Round(), min.x, max.x), Clamp(offset.y.Round(), min.y, max.y)};
  }
};
ScrollRange ScrollRangeOf(const Box& box);

// One for each kChildrenInBand children, so that paint passes over most of a long list unseen.
constexpr size_t kChildrenInBand = 64;
const std::vector<InkBand>& BandsOf(const Box& box);

}  // namespace layout
