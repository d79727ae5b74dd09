#pragma once

#include <optional>

#include "renderer_proc/layout/geometry.h"

namespace layout {

// All that a box's layout takes from outside. A box that has not changed, and is given equal
// constraints, keeps its layout. Sizes are those of the border box.
struct Constraints {
  // The parent always settles the width first.
  LayoutUnit width;
  // Indefinite if the content decides, between the two limits.
  LayoutUnit height = kIndefinite;
  LayoutUnit min_height;
  LayoutUnit max_height = LayoutUnit::Max();
  // What the percentage heights of its children refer to.
  LayoutUnit percent_height = kIndefinite;
  Edges padding;
  // How far to move the content down, to reach a table row's baseline.
  LayoutUnit content_shift;

  // The height of a box whose content asks for `auto_height`.
  LayoutUnit HeightFor(LayoutUnit auto_height) const {
    return height != kIndefinite ? height : Clamp(auto_height, min_height, max_height);
  }
  bool operator==(const Constraints&) const = default;
};

// Adjoining vertical margins, which collapse to the largest plus the most negative.
struct MarginStrut {
  LayoutUnit positive;
  LayoutUnit negative;
  // In quirks mode, the largest of those that a body or a table cell drops at its edges.
  LayoutUnit quirky;

  void Add(LayoutUnit margin) {
    positive = Max(positive, margin);
    negative = Min(negative, margin);
  }
  void Add(const MarginStrut& other) {
    Add(other.positive);
    Add(other.negative);
    quirky = Max(quirky, other.quirky);
  }
  LayoutUnit Sum() const { return Max(positive, quirky) + negative; }
  bool operator==(const MarginStrut&) const = default;
};

// All that a box's layout tells its parent, apart from its size.
struct Outcome {
  // The border box's height as the content alone would have it.
  LayoutUnit auto_height;
  // From the top of the border box. The last is the one that an inline-block sits on.
  std::optional<LayoutUnit> first_baseline;
  std::optional<LayoutUnit> last_baseline;
  // How far alignment has moved the content down.
  LayoutUnit content_offset;
  // The margins of descendants that collapse with the box's own.
  MarginStrut top_margins;
  MarginStrut bottom_margins;
  // The box is empty, so its top and bottom margins adjoin.
  bool collapses_through = false;
  // Floats from outside shaped it, or its own floats reach outside. Its layout cannot be reused.
  bool shares_floats = false;
  bool holds_floats = false;
  // It holds a positioned box whose containing block is further up.
  bool has_escaping = false;
  // Another height would do more to the content than move it.
  bool uses_height = false;
  bool operator==(const Outcome&) const = default;
};

// The min-content and max-content widths.
struct IntrinsicWidths {
  LayoutUnit min;
  LayoutUnit max;

  void Include(const IntrinsicWidths& other) {
    min = Max(min, other.min);
    max = Max(max, other.max);
  }
  IntrinsicWidths operator+(LayoutUnit extra) const { return {min + extra, max + extra}; }
  LayoutUnit FitTo(LayoutUnit available) const { return Clamp(available, min, max); }
  bool operator==(const IntrinsicWidths&) const = default;
};

}  // namespace layout
