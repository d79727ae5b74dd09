#pragma once

#include "renderer_proc/layout/box.h"

// Boxes whose content is a picture of some kind, and not other boxes.
namespace layout {

class Sizer;

// The border box's width when both `width` and `height` are `auto`. `stretched` is what a picture
// gets that has a ratio and no size.
LayoutUnit NaturalWidth(const Sizer& sizer, LayoutUnit stretched);

void LayOutReplaced(Box& box);

}  // namespace layout
