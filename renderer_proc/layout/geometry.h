#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>
#include <limits>

#include "renderer_proc/css/transform.h"

namespace layout {

// A length in 1/64 px, as in Chromium. Sums of these are exact, so boxes that should meet do meet.
// A result that is too large saturates.
class LayoutUnit {
 public:
  static constexpr int kPerPixel = 64;

  constexpr LayoutUnit() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): whole pixels convert without loss.
  constexpr LayoutUnit(int pixels) : raw_(Saturate(int64_t{pixels} * kPerPixel)) {}
  // Say how to round instead.
  LayoutUnit(double) = delete;

  static constexpr LayoutUnit FromRaw(int64_t raw) {
    LayoutUnit unit;
    unit.raw_ = Saturate(raw);
    return unit;
  }
  static LayoutUnit Truncate(double pixels) { return FromScaled(pixels * kPerPixel); }
  static LayoutUnit Nearest(double pixels) { return FromScaled(std::round(pixels * kPerPixel)); }
  static LayoutUnit Ceil(double pixels) { return FromScaled(std::ceil(pixels * kPerPixel)); }
  static constexpr LayoutUnit Max() { return FromRaw(kMaxRaw); }
  static constexpr LayoutUnit Epsilon() { return FromRaw(1); }

  constexpr int32_t raw() const { return raw_; }
  constexpr double px() const { return static_cast<double>(raw_) / kPerPixel; }
  constexpr int Floor() const { return raw_ >> 6; }
  constexpr int Ceil() const { return static_cast<int>((int64_t{raw_} + kPerPixel - 1) >> 6); }
  constexpr int Round() const { return static_cast<int>((int64_t{raw_} + kPerPixel / 2) >> 6); }

  friend constexpr LayoutUnit operator+(LayoutUnit a, LayoutUnit b) {
    return FromRaw(int64_t{a.raw_} + b.raw_);
  }
  friend constexpr LayoutUnit operator-(LayoutUnit a, LayoutUnit b) {
    return FromRaw(int64_t{a.raw_} - b.raw_);
  }
  friend constexpr LayoutUnit operator*(LayoutUnit a, std::integral auto factor) {
    return FromRaw(a.raw_ * static_cast<int64_t>(factor));
  }
  friend constexpr LayoutUnit operator/(LayoutUnit a, std::integral auto divisor) {
    return FromRaw(a.raw_ / static_cast<int64_t>(divisor));
  }
  constexpr LayoutUnit operator-() const { return FromRaw(-int64_t{raw_}); }
  constexpr LayoutUnit& operator+=(LayoutUnit other) { return *this = *this + other; }
  constexpr LayoutUnit& operator-=(LayoutUnit other) { return *this = *this - other; }
  friend constexpr auto operator<=>(LayoutUnit, LayoutUnit) = default;

 private:
  static constexpr int32_t kMaxRaw = std::numeric_limits<int32_t>::max();

  static constexpr int32_t Saturate(int64_t raw) {
    return raw > kMaxRaw ? kMaxRaw : raw < -kMaxRaw ? -kMaxRaw : static_cast<int32_t>(raw);
  }
  static LayoutUnit FromScaled(double raw) {
    if (std::isnan(raw)) return {};
    return FromRaw(static_cast<int64_t>(std::clamp<double>(raw, -kMaxRaw, kMaxRaw)));
  }

  int32_t raw_ = 0;
};

constexpr LayoutUnit Max(LayoutUnit a, LayoutUnit b) { return a.raw() < b.raw() ? b : a; }
constexpr LayoutUnit Min(LayoutUnit a, LayoutUnit b) { return a.raw() < b.raw() ? a : b; }
// As in CSS, the minimum wins over the maximum.
constexpr LayoutUnit Clamp(LayoutUnit value, LayoutUnit min, LayoutUnit max) {
  return Max(min, Min(value, max));
}

// Stands for a size that is not known yet. No real size is negative.
constexpr LayoutUnit kIndefinite = -1;

struct Point {
  LayoutUnit x;
  LayoutUnit y;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  Point& operator+=(Point other) { return *this = *this + other; }
  bool operator==(const Point&) const = default;
};

struct Size {
  LayoutUnit width;
  LayoutUnit height;
  bool operator==(const Size&) const = default;
};

// The thickness of each side of a margin, a border or a padding.
struct Edges {
  LayoutUnit top;
  LayoutUnit right;
  LayoutUnit bottom;
  LayoutUnit left;

  LayoutUnit horizontal() const { return left + right; }
  LayoutUnit vertical() const { return top + bottom; }
  friend Edges operator+(const Edges& a, const Edges& b) {
    return {a.top + b.top, a.right + b.right, a.bottom + b.bottom, a.left + b.left};
  }
  bool operator==(const Edges&) const = default;
};

template <typename Unit>
struct BasicRect {
  Unit x{};
  Unit y{};
  Unit width{};
  Unit height{};

  static BasicRect Between(Unit left, Unit top, Unit right, Unit bottom) {
    return {left, top, right - left, bottom - top};
  }

  Unit right() const { return x + width; }
  Unit bottom() const { return y + height; }
  bool empty() const { return width <= Unit{} || height <= Unit{}; }

  // The least rectangle that holds both, even if one of them is empty.
  BasicRect Enclose(const BasicRect& other) const {
    return Between(std::min(x, other.x), std::min(y, other.y), std::max(right(), other.right()),
                   std::max(bottom(), other.bottom()));
  }
  // The same, but an empty one counts for nothing.
  BasicRect Unite(const BasicRect& other) const {
    return other.empty() ? *this : empty() ? other : Enclose(other);
  }
  // The width or height is negative if the two do not even touch.
  BasicRect Intersect(const BasicRect& other) const {
    return Between(std::max(x, other.x), std::max(y, other.y), std::min(right(), other.right()),
                   std::min(bottom(), other.bottom()));
  }
  bool operator==(const BasicRect&) const = default;
};

using Rect = BasicRect<LayoutUnit>;
// In pixels, for what a transform has touched.
using RectF = BasicRect<double>;
using Matrix = css::Matrix;

inline Point OriginOf(const Rect& rect) { return {rect.x, rect.y}; }
inline Size SizeOf(const Rect& rect) { return {rect.width, rect.height}; }
inline Rect Moved(const Rect& rect, Point by) {
  return {rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}
inline Rect Outset(const Rect& rect, const Edges& by) {
  return {rect.x - by.left, rect.y - by.top, rect.width + by.horizontal(),
          rect.height + by.vertical()};
}
inline Rect Inset(const Rect& rect, const Edges& by) {
  return {rect.x + by.left, rect.y + by.top, Max(0, rect.width - by.horizontal()),
          Max(0, rect.height - by.vertical())};
}

inline RectF ToPixels(const Rect& rect) {
  return {rect.x.px(), rect.y.px(), rect.width.px(), rect.height.px()};
}
Rect Enclosing(const RectF& rect);
// The bounds of the rectangle's four corners once they are transformed.
RectF MapRect(const Matrix& matrix, const RectF& rect);

}  // namespace layout
