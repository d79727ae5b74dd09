#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace proto {
class PlacedRect;
}

namespace gpu {

// Whole pixels of the screen. The right and bottom edges are outside.
struct Area {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
  bool empty() const { return right <= left || bottom <= top; }
  bool operator==(const Area&) const = default;

  Area Intersect(const Area& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  Area Unite(const Area& other) const {
    if (empty()) return other;
    if (other.empty()) return *this;
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }
};

// A rectangle, perhaps with round corners, as a transform puts it on the screen.
class Shape {
 public:
  // x and y for each corner, clockwise from the top left.
  using Radii = std::array<float, 8>;
  // Takes (x, y) to (ax + cy + e, bx + dy + f).
  struct Transform {
    double a, b, c, d, e, f;
  };

  // Returns nothing if a number is not finite.
  static std::optional<Shape> From(const proto::PlacedRect& rect, const Radii& radii = {});

  // Holds each pixel whose centre is inside.
  const Area& bounds() const { return bounds_; }
  // Whether it covers all of bounds().
  bool fills_bounds() const { return fills_bounds_; }
  const Transform& from_screen() const { return from_screen_; }
  // Before the transform.
  double width() const { return right_ - left_; }
  double height() const { return bottom_ - top_; }

  // The pixels [first, second) of a row whose centres are inside, taking corners as square. Shapes
  // that share an edge never share a pixel, so a layer's tiles show no seams.
  std::pair<int, int> Span(int row) const;

  // How much of a pixel is inside, from 0 to 1.
  double Coverage(int column, int row) const;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Shape& shape) {
    const Transform& t = shape.from_screen_;
    return Hash::combine(std::move(hash), shape.left_, shape.top_, shape.right_, shape.bottom_,
                         shape.radii_, t.a, t.b, t.c, t.d, t.e, t.f);
  }

 private:
  double left_ = 0;
  double top_ = 0;
  double right_ = 0;
  double bottom_ = 0;
  Radii radii_ = {};
  Transform from_screen_ = {};
  // Screen pixels to one of the rectangle's own.
  double scale_ = 1;
  Area bounds_;
  bool fills_bounds_ = true;
};

}  // namespace gpu
