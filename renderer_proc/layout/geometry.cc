#include "renderer_proc/layout/geometry.h"

namespace layout {

Rect Enclosing(const RectF& rect) {
  return Rect::Between(-LayoutUnit::Ceil(-rect.x), -LayoutUnit::Ceil(-rect.y),
                       LayoutUnit::Ceil(rect.right()), LayoutUnit::Ceil(rect.bottom()));
}

RectF MapRect(const Matrix& matrix, const RectF& rect) {
  if (matrix.is_translation()) {
    return {rect.x + matrix.e, rect.y + matrix.f, rect.width, rect.height};
  }
  auto corner = [&](double x, double y) { return RectF{matrix.MapX(x, y), matrix.MapY(x, y)}; };
  return corner(rect.x, rect.y)
      .Enclose(corner(rect.right(), rect.y))
      .Enclose(corner(rect.x, rect.bottom()))
      .Enclose(corner(rect.right(), rect.bottom()));
}

}  // namespace layout
