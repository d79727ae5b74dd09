#pragma once

#include "renderer_proc/layout/box.h"
#include "renderer_proc/paint/display_list.h"

// The inside of an inline <svg>, which has no boxes and is painted straight from the DOM.
// Simplified: shapes, text, groups, <use> and gradients; no masks, markers, patterns or filters.
namespace paint {

class Surface;

void PaintSvg(const layout::Box& svg, Point origin, DisplayList& list);

// Draws the root of an SVG file, which has no styles, to fill `viewport`.
void DrawSvgFile(const dom::Element& root, const Rect& viewport, Surface& surface);

// The topmost shape at a point of the box's space, or null.
dom::Element* SvgShapeAt(const layout::Box& svg, Point origin, Point point);

}  // namespace paint
