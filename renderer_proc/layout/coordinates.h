#pragma once

#include <vector>

#include "renderer_proc/layout/box.h"

// Where boxes end up, once scrolling, stickiness and transforms are counted.
namespace layout {

// The box's own transform, in its own coordinates.
Matrix TransformOf(const Box& box);

// How far `position: sticky` moves the box at the present scroll offsets.
Point StickyOffset(const Box& box);

// From the box's coordinates to those of its container's border box, or to the viewport's.
Matrix ToContainer(const Box& box);
Matrix ToViewport(const Box& box);

// The border box, or one for each fragment, in the coordinates that ToViewport starts from. A box
// without a rectangle uses those of its container's scrolled content.
std::vector<Rect> LocalRects(const Box& box);
Rect LocalBounds(const Box& box);
// The same for these bytes of a text box's text.
std::vector<Rect> LocalRectsOfText(const Box& box, size_t begin, size_t end);

// What getBoundingClientRect gives.
RectF ViewportBounds(const Box& box);

}  // namespace layout
