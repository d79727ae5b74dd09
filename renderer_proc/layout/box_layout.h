#pragma once

#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/layout/box.h"

// The way in to laying out any box. A parent settles a child's constraints (see Sizer), calls
// LayOut, and then places the child.
namespace layout {

class Floats;

// What holds for the whole of the layout that is under way.
struct Pass {
  bool in_quirks_mode = false;
  uint32_t number = 0;
  int64_t boxes_laid_out = 0;
  // Of boxes that this layout has since measured at another width. Without them, a box that is
  // asked for two widths in turn would double the work at each level of nesting.
  absl::flat_hash_map<std::pair<const Box*, int32_t>, Box::Measurement> earlier_measurements;
};
Pass& CurrentPass();

// For a block that shares its parent's formatting context.
struct SharedFloats {
  Floats& floats;
  // Of the box, in the coordinates of the floats.
  Point origin;
};

// Sets the box's size and outcome and lays out all that it holds, unless the last layout is
// still good.
void LayOut(Box& box, const Constraints& constraints, const SharedFloats* shared = nullptr);

// For the algorithms, once they know how tall the content is: sets the border box's height.
void SetAutoHeight(Box& box, LayoutUnit auto_height);

// Puts the child's border box here, and then moves it as `position: relative` says.
void Place(Box& child, Point at, Size containing_block);
Point RelativeOffset(const Box& box, Size containing_block);

// Of the content box, whatever `width` says.
const IntrinsicWidths& ContentWidths(Box& box);

// What is inside the box has changed.
void MarkContentDirty(Box& box);
// Its style has, so its parent must size and place it again as well.
void MarkStyleDirty(Box& box);

}  // namespace layout
