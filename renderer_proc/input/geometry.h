#pragma once

#include <cstddef>

#include "renderer_proc/dom/element.h"

namespace forms {
class TextControl;
}

// What input asks of layout. Each brings layout up to date first, but for PageOffset.
namespace input {

// In pixels. Unless said otherwise, from the corner of the viewport.
struct Point {
  double x = 0;
  double y = 0;
};

// How far the page is scrolled.
Point PageOffset();

// The point from the corner of the padding box of the node, or of its nearest ancestor with a box.
Point ToOffset(const dom::Node* node, Point point);
// The same for the nearest box that is positioned or clips, or else the page.
Point ToLayer(const dom::Node* node, Point point);
// How far along the element's width the point is, from 0 to 1.
double FractionOfWidth(const dom::Element& element, Point point);

// The byte of the field's text that is nearest to the point.
size_t CaretOffsetAt(const forms::TextControl& field, Point point);

// Scrolls the nearest box, from `start` outward, that can go that way. `start` may be null.
enum class ScrollUnit { kLine, kPage, kDocument };
void ScrollNearest(const dom::Node* start, ScrollUnit unit, int right, int down);

}  // namespace input
