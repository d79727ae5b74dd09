#pragma once

#include <optional>
#include <span>

#include "renderer_proc/layout/flex.h"
#include "renderer_proc/layout/sizer.h"

// The main sizes of flex items. All are of the border box.
namespace layout {

struct FlexItem {
  // Finds the flex base size and the limits. `space` is the container's content box, whose height
  // may be indefinite.
  FlexItem(Box& box, const FlexAxes& axes, Size space);

  LayoutUnit outer_size() const { return size + main_margins; }
  // Raises `min`, if that was put off until the item might shrink.
  void FindAutomaticMinimum();

  Sizer sizer;
  css::Align align;
  // Whether it fills its line across.
  bool stretches = false;
  // Whether the flex base size did not come from the content.
  bool has_definite_basis = false;
  // In a column: its width, which is found first.
  LayoutUnit width;

  LayoutUnit main_frame;
  LayoutUnit main_margins;
  LayoutUnit base;
  LayoutUnit min;
  LayoutUnit max;
  // The hypothetical main size, and later the used one.
  LayoutUnit size;
  bool is_frozen = false;

  // With its margins, before stretching; and its baseline from the top of those.
  LayoutUnit outer_cross;
  LayoutUnit ascent;

 private:
  void SizeInRow(const FlexAxes& axes, Size space);
  void SizeInColumn(const FlexAxes& axes, Size space);

  // In a row, while the automatic minimum is yet to be found: the most that it can be.
  std::optional<LayoutUnit> minimum_limit_;
  // In a row: the height that it will be stretched to, if that is known.
  LayoutUnit height_ = kIndefinite;
};

// "Resolving flexible lengths": grows or shrinks the items of one line to fill `space`.
void ResolveFlexibleLengths(std::span<FlexItem> line, LayoutUnit space);

}  // namespace layout
