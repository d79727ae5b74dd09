#include "renderer_proc/paint/geometry.h"

#include <cmath>

namespace paint {
namespace {

// Halves go up, for negative numbers too, so that a size does not depend on where the box is.
float Nearest(float value) { return std::floor(value + 0.5F); }

Point Shrink(Point radius, float x, float y) {
  if (radius.x <= std::max(x, 0.0F) || radius.y <= std::max(y, 0.0F)) return {};
  return {radius.x - x, radius.y - y};
}

bool IsCutOffByCorner(const RoundedRect& shape, Point point) {
  const auto& [rect, radii] = shape;
  const Point near = point - rect.origin();
  const Point far = {rect.right() - point.x, rect.bottom() - point.y};
  const std::array<Point, 4> from_corner = {near, {far.x, near.y}, far, {near.x, far.y}};
  for (size_t i = 0; i < radii.size(); ++i) {
    const auto [x, y] = from_corner[i];
    if (x < radii[i].x && y < radii[i].y &&
        std::hypot(1 - x / radii[i].x, 1 - y / radii[i].y) > 1) {
      return true;
    }
  }
  return false;
}

}  // namespace

Rect Rect::Intersect(const Rect& other) const {
  // An edge that is far away is imprecise as a sum, so a rectangle that is inside stays as it is.
  if (Contains(other)) return other;
  return FromEdges(std::max(x, other.x), std::max(y, other.y), std::min(right(), other.right()),
                   std::min(bottom(), other.bottom()));
}

Rect Rect::Unite(const Rect& other) const {
  if (empty()) return other;
  if (other.empty()) return *this;
  return FromEdges(std::min(x, other.x), std::min(y, other.y), std::max(right(), other.right()),
                   std::max(bottom(), other.bottom()));
}

Rect Rect::Snapped() const {
  return FromEdges(Nearest(x), Nearest(y), Nearest(right()), Nearest(bottom()));
}

Rect Rect::RoundedOut() const {
  return FromEdges(std::floor(x), std::floor(y), std::ceil(right()), std::ceil(bottom()));
}

bool RoundedRect::Contains(Point point) const {
  return rect.Contains(point) && !IsCutOffByCorner(*this, point);
}

bool RoundedRect::Contains(const Rect& other) const {
  const std::array<Point, 4> corners = {other.origin(),
                                        {other.right(), other.y},
                                        {other.right(), other.bottom()},
                                        {other.x, other.bottom()}};
  return rect.Contains(other) && std::ranges::none_of(corners, [this](Point corner) {
           return IsCutOffByCorner(*this, corner);
         });
}

RoundedRect RoundedRect::Inset(const Sides& by) const {
  return RoundedRect{rect.Inset(by),
                     {Shrink(radii[0], by.left, by.top), Shrink(radii[1], by.right, by.top),
                      Shrink(radii[2], by.right, by.bottom), Shrink(radii[3], by.left, by.bottom)}}
      .WithRadiiThatFit();
}

RoundedRect RoundedRect::Outset(float by) const { return Inset({-by, -by, -by, -by}); }

RoundedRect RoundedRect::WithRadiiThatFit() const {
  float factor = 1;
  const auto fit = [&factor](float side, float sum) {
    if (sum > side) factor = std::min(factor, side / sum);
  };
  fit(rect.width, radii[0].x + radii[1].x);
  fit(rect.height, radii[1].y + radii[2].y);
  fit(rect.width, radii[2].x + radii[3].x);
  fit(rect.height, radii[3].y + radii[0].y);
  RoundedRect fitted = *this;
  for (Point& radius : fitted.radii) radius = Shrink({radius.x * factor, radius.y * factor}, 0, 0);
  return fitted;
}

Matrix Rotation(double radians) {
  return {std::cos(radians), std::sin(radians), -std::sin(radians), std::cos(radians)};
}

Matrix MapBetween(const Rect& from, const Rect& to) {
  return Translation(to.origin()) *
         Scale(double{to.width} / from.width, double{to.height} / from.height) *
         Translation(Point() - from.origin());
}

Point Map(const Matrix& matrix, Point point) {
  return {static_cast<float>(matrix.MapX(point.x, point.y)),
          static_cast<float>(matrix.MapY(point.x, point.y))};
}

Rect Map(const Matrix& matrix, const Rect& rect) {
  if (matrix.is_translation()) return rect.Moved(Map(matrix, Point()));
  const Point a = Map(matrix, rect.origin());
  const Point b = Map(matrix, Point{rect.right(), rect.y});
  const Point c = Map(matrix, Point{rect.x, rect.bottom()});
  const Point d = Map(matrix, Point{rect.right(), rect.bottom()});
  const auto [left, right] = std::minmax({a.x, b.x, c.x, d.x});
  const auto [top, bottom] = std::minmax({a.y, b.y, c.y, d.y});
  return Rect::Everything().Intersect(Rect::FromEdges(left, top, right, bottom));
}

Rect MapBack(const Matrix& matrix, const Rect& rect) {
  const std::optional<Matrix> inverse = matrix.Inverse();
  return inverse && !rect.empty() ? Map(*inverse, rect) : Rect();
}

double LargestScale(const Matrix& matrix) {
  return std::max(std::hypot(matrix.a, matrix.b), std::hypot(matrix.c, matrix.d));
}

}  // namespace paint
