#pragma once

#include <algorithm>
#include <array>
#include <tuple>

#include "renderer_proc/css/transform.h"

// Shapes in pixels. Layout works in fractions of a pixel; from paint onwards they are floats.
namespace paint {

using css::Matrix;
using Sides = css::Edges<float>;

struct Point {
  float x = 0;
  float y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  bool operator==(const Point&) const = default;
  auto Fields() const { return std::tie(x, y); }
};

struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  static Rect FromEdges(float left, float top, float right, float bottom) {
    return {left, top, std::max(right - left, 0.0F), std::max(bottom - top, 0.0F)};
  }
  // Larger than any page.
  static constexpr Rect Everything() { return {-0x1p29F, -0x1p29F, 0x1p30F, 0x1p30F}; }

  float right() const { return x + width; }
  float bottom() const { return y + height; }
  Point origin() const { return {x, y}; }
  Point size() const { return {width, height}; }
  Point center() const { return {x + width / 2, y + height / 2}; }
  // True for NaN too.
  bool empty() const { return !(width > 0 && height > 0); }

  bool Contains(Point point) const {
    return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
  }
  bool Contains(const Rect& other) const {
    return other.x >= x && other.y >= y && other.right() <= right() && other.bottom() <= bottom();
  }
  bool Intersects(const Rect& other) const {
    return other.x < right() && x < other.right() && other.y < bottom() && y < other.bottom() &&
           !empty() && !other.empty();
  }

  Rect Moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
  Rect Intersect(const Rect& other) const;
  Rect Unite(const Rect& other) const;
  Rect Inset(const Sides& by) const {
    return FromEdges(x + by.left, y + by.top, right() - by.right, bottom() - by.bottom);
  }
  Rect Outset(float by) const { return Inset({-by, -by, -by, -by}); }
  // Each edge goes to the nearest pixel, so boxes that touch still touch.
  Rect Snapped() const;
  // The whole pixels that it touches.
  Rect RoundedOut() const;

  bool operator==(const Rect&) const = default;
  auto Fields() const { return std::tie(x, y, width, height); }
};

struct RoundedRect {
  Rect rect;
  // Clockwise from the top left.
  std::array<Point, 4> radii = {};

  bool is_rounded() const { return radii != std::array<Point, 4>{}; }
  bool Contains(Point point) const;
  bool Contains(const Rect& other) const;

  // The corners shrink with the sides, as the inner edge of a border does.
  RoundedRect Inset(const Sides& by) const;
  // Square corners stay square, as those of a shadow do.
  RoundedRect Outset(float by) const;
  // CSS Backgrounds, "overlapping curves": scales all radii down until neighbours fit.
  RoundedRect WithRadiiThatFit() const;

  auto Fields() const { return std::tie(rect, radii); }
};

inline RoundedRect Rounded(const Rect& rect, float radius) {
  const Point corner = {radius, radius};
  return RoundedRect{rect, {corner, corner, corner, corner}}.WithRadiiThatFit();
}

inline Matrix Translation(Point by) { return Matrix::Translation(by.x, by.y); }
inline Matrix Scale(double x, double y) { return {.a = x, .d = y}; }
// Clockwise.
Matrix Rotation(double radians);
// Takes one rectangle, which is not empty, to another.
Matrix MapBetween(const Rect& from, const Rect& to);
inline Matrix UnitSquareTo(const Rect& rect) { return MapBetween({0, 0, 1, 1}, rect); }

Point Map(const Matrix& matrix, Point point);
// The bounds of the transformed rectangle.
Rect Map(const Matrix& matrix, const Rect& rect);
// The bounds of all that the matrix takes into `rect`. Empty if it flattens the plane.
Rect MapBack(const Matrix& matrix, const Rect& rect);

// The most that the matrix stretches either axis.
double LargestScale(const Matrix& matrix);

}  // namespace paint
