#pragma once

#include "renderer_proc/paint/display_list.h"
#include "renderer_proc/paint/paint_order.h"

// What lines hold that is not a box.
namespace paint {

// With its shadows and decorations.
void PaintText(const PaintStep& step, DisplayList& list);
void PaintBullet(const PaintStep& step, DisplayList& list);

}  // namespace paint
