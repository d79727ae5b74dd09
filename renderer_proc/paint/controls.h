#pragma once

#include "renderer_proc/paint/box_shape.h"
#include "renderer_proc/paint/display_list.h"

// Form controls, as Chromium's light theme draws them.
namespace paint {

// If the box is a control with the native look, paints that in place of its background and border.
bool PaintNativeControl(const layout::Box& box, const Rect& rect, DisplayList& list);

// What goes between the background and the text: a field's selection, or a drop-down's arrow.
void PaintControlContent(const layout::Box& box, Point origin, DisplayList& list);

// Simplified: the caret does not blink, so a page with a focused field can come to rest.
void PaintCaret(const layout::Box& field, Point origin, DisplayList& list);

}  // namespace paint
