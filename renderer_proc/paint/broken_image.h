#pragma once

#include "renderer_proc/layout/box.h"
#include "renderer_proc/paint/display_list.h"

namespace paint {

// What stands for an <img> that could not be loaded: an icon and its `alt` text.
void PaintBrokenImage(const layout::Box& box, Rect content, DisplayList& list);

}  // namespace paint
