#pragma once

#include "renderer_proc/layout/box.h"
#include "renderer_proc/paint/geometry.h"

// From layout's boxes to paint's shapes.
namespace paint {

inline float ToFloat(layout::LayoutUnit length) { return static_cast<float>(length.px()); }
inline Point ToFloat(layout::Point point) { return {ToFloat(point.x), ToFloat(point.y)}; }
inline Rect ToFloat(const layout::Rect& rect) {
  return {ToFloat(rect.x), ToFloat(rect.y), ToFloat(rect.width), ToFloat(rect.height)};
}
inline Sides ToFloat(const layout::Edges& edges) {
  return {ToFloat(edges.top), ToFloat(edges.right), ToFloat(edges.bottom), ToFloat(edges.left)};
}

// Chromium: boxes are laid out in fractions of a pixel and drawn on whole ones, so edges are sharp.
inline Rect Snap(const layout::Rect& rect, Point origin) {
  return ToFloat(rect).Moved(origin).Snapped();
}

// The edges of a box, or of one line's piece of an inline box.
struct BoxShape {
  static BoxShape Of(const layout::Box& box, Point origin);
  static BoxShape Of(const layout::Fragment& inline_box, Point origin);

  RoundedRect padding_edge() const { return border_edge.Inset(border); }
  RoundedRect content_edge() const;
  RoundedRect Edge(css::BackgroundBox which) const;

  RoundedRect border_edge;
  Sides border;
  Sides padding;
};

}  // namespace paint
