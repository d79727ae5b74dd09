#pragma once

#include "renderer_proc/paint/box_shape.h"
#include "renderer_proc/paint/display_list.h"

namespace paint {

// If `gap` is not empty, the border is left out there, as behind a fieldset's legend.
void PaintBorder(const css::ComputedStyle& style, const BoxShape& shape, DisplayList& list,
                 const Rect& gap = {});
void PaintCollapsedBorders(const layout::Box& table, Point origin, DisplayList& list);
void PaintOutline(const css::ComputedStyle& style, const RoundedRect& border_edge,
                  DisplayList& list);

// A straight line that fills `rect`, along its longer side.
void PaintRule(const Rect& rect, css::BorderStyle style, Color color, DisplayList& list);

}  // namespace paint
