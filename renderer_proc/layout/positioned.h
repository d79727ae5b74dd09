#pragma once

#include "renderer_proc/layout/box.h"

namespace layout {

// Once a box has its size: lays out the absolute and fixed boxes that it contains, and notes in
// its outcome whether it holds any that a box further up must.
void LayOutPositionedDescendants(Box& box);

// What an absolute or fixed box's insets refer to, in the coordinates of its container.
Rect ContainingRect(const Box& positioned);

}  // namespace layout
