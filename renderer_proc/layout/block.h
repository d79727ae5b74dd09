#pragma once

#include "renderer_proc/layout/box_layout.h"

// Block containers: boxes that hold either a stack of blocks or lines.
namespace layout {

void LayOutBlock(Box& box, const SharedFloats* shared);
// Moves the content within the box's height, as a button or a table cell does.
void AlignContent(Box& box);
IntrinsicWidths BlockContentWidths(Box& box);

// Lays out the one dirty child of a block where it is. Returns true if it came out as it was, so
// that its siblings need not be visited.
bool TryLayOutOnlyDirtyChild(Box& box);

}  // namespace layout
