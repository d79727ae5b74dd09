#pragma once

#include <optional>
#include <vector>

#include "renderer_proc/css/keywords.h"
#include "renderer_proc/layout/geometry.h"

namespace layout {

// The room that floats leave at some height.
struct Band {
  LayoutUnit left;
  LayoutUnit right;
  // Where the first of the floats in the way ends. Nothing if none is in the way.
  std::optional<LayoutUnit> widens_at;

  LayoutUnit width() const { return right - left; }
};

// The floats of one block formatting context, in the coordinates of its root.
class Floats {
 public:
  size_t size() const { return floats_.size(); }
  bool ReachBelow(LayoutUnit y) const { return !floats_.empty() && Bottom(css::Clear::kBoth) > y; }
  // Below all the floats of that side. Very negative if there are none.
  LayoutUnit Bottom(css::Clear side) const;

  // What is left of `area`'s width all the way down its height.
  Band BandOf(const Rect& area) const;

  // Puts a margin box as high in `area` as it fits, and returns its corner.
  Point Add(Size size, css::Float side, const Rect& area);

  // These two undo or amend what was added since size() was `count`.
  void Truncate(size_t count) { floats_.resize(count); }
  void MoveDown(size_t count, LayoutUnit distance);

 private:
  struct Float {
    Rect rect;
    css::Float side = css::Float::kLeft;
    // Of this float and those before it.
    LayoutUnit left_bottom = -LayoutUnit::Max();
    LayoutUnit right_bottom = -LayoutUnit::Max();
    // The last float before this one that ends lower, or -1. A search can skip those between.
    int last_lower = -1;
  };

  void Append(const Rect& rect, css::Float side);

  std::vector<Float> floats_;
};

}  // namespace layout
