#include "renderer_proc/paint/box_shape.h"

namespace paint {
namespace {

RoundedRect WithRadii(const Rect& rect, const css::ComputedStyle& style) {
  if (!style.HasBorderRadius()) return {rect};
  const auto resolve = [&rect](const css::LengthPair& radius) {
    return Point{radius.x.Resolve(rect.width), radius.y.Resolve(rect.height)};
  };
  return RoundedRect{
      rect,
      {resolve(style.border_top_left_radius()), resolve(style.border_top_right_radius()),
       resolve(style.border_bottom_right_radius()), resolve(style.border_bottom_left_radius())}}
      .WithRadiiThatFit();
}

}  // namespace

BoxShape BoxShape::Of(const layout::Box& box, Point origin) {
  const Rect rect = Snap(box.decorated_box(), origin);
  return {box.collapses_borders ? RoundedRect{rect} : WithRadii(rect, *box.style),
          ToFloat(box.border), ToFloat(box.padding)};
}

BoxShape BoxShape::Of(const layout::Fragment& inline_box, Point origin) {
  const layout::Box& box = *inline_box.box;
  BoxShape shape = {WithRadii(Snap(inline_box.rect, origin), *box.style), ToFloat(box.border),
                    ToFloat(box.padding)};
  // Where the box goes on in another line, it is cut straight off.
  auto& [top_left, top_right, bottom_right, bottom_left] = shape.border_edge.radii;
  if (!inline_box.has_left_edge) {
    shape.border.left = shape.padding.left = 0;
    top_left = bottom_left = {};
  }
  if (!inline_box.has_right_edge) {
    shape.border.right = shape.padding.right = 0;
    top_right = bottom_right = {};
  }
  return shape;
}

RoundedRect BoxShape::content_edge() const {
  RoundedRect edge = padding_edge().Inset(padding);
  edge.rect = edge.rect.Snapped();
  return edge;
}

RoundedRect BoxShape::Edge(css::BackgroundBox which) const {
  if (which == css::BackgroundBox::kPaddingBox) return padding_edge();
  return which == css::BackgroundBox::kContentBox ? content_edge() : border_edge;
}

}  // namespace paint
