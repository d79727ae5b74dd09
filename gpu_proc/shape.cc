#include "gpu_proc/shape.h"

#include <cmath>

#include "proto/gpu.pb.h"

namespace gpu {
namespace {

// Far outside any screen, and far inside an int.
constexpr double kFarthest = 1 << 24;
constexpr double kSmallestDeterminant = 1e-9;

// The first pixel whose centre is at or past `edge`.
int PixelAt(double edge) {
  return static_cast<int>(std::ceil(std::clamp(edge, -kFarthest, kFarthest) - 0.5));
}

// Narrows [from, to) to the x for which low <= slope * x + offset < high.
void Narrow(double slope, double offset, double low, double high, double& from, double& to) {
  if (slope == 0) {
    if (offset < low || offset >= high) to = from;
    return;
  }
  const double at_low = (low - offset) / slope;
  const double at_high = (high - offset) / slope;
  from = std::max(from, std::min(at_low, at_high));
  to = std::min(to, std::max(at_low, at_high));
}

// How far a point is inside a corner's ellipse, given its distances from the corner's two sides.
double DepthInCorner(double x, double y, double radius_x, double radius_y) {
  if (radius_x <= 0 || radius_y <= 0 || x >= radius_x || y >= radius_y) return kFarthest;
  return (1 - std::hypot(1 - x / radius_x, 1 - y / radius_y)) * std::min(radius_x, radius_y);
}

}  // namespace

std::optional<Shape> Shape::From(const proto::PlacedRect& rect, const Radii& radii) {
  const auto finite = [](float number) { return std::isfinite(number); };
  const std::array numbers = {rect.x(), rect.y(), rect.width(), rect.height(), rect.a(),
                              rect.b(), rect.c(), rect.d(),     rect.e(),      rect.f()};
  if (!std::ranges::all_of(numbers, finite) || !std::ranges::all_of(radii, finite)) {
    return std::nullopt;
  }

  Shape shape;
  const Transform t = {rect.a(), rect.b(), rect.c(), rect.d(), rect.e(), rect.f()};
  const double determinant = t.a * t.d - t.b * t.c;
  if (std::abs(determinant) < kSmallestDeterminant || rect.width() <= 0 || rect.height() <= 0) {
    return shape;
  }
  shape.left_ = rect.x();
  shape.top_ = rect.y();
  shape.right_ = shape.left_ + rect.width();
  shape.bottom_ = shape.top_ + rect.height();
  shape.radii_ = radii;
  shape.from_screen_ = {t.d / determinant,
                        -t.b / determinant,
                        -t.c / determinant,
                        t.a / determinant,
                        (t.c * t.f - t.d * t.e) / determinant,
                        (t.b * t.e - t.a * t.f) / determinant};
  shape.scale_ = std::sqrt(std::abs(determinant));
  shape.fills_bounds_ = t.b == 0 && t.c == 0 && radii == Radii{};

  const auto extent = [&shape](double per_x, double per_y, double offset) {
    const auto [x_low, x_high] = std::minmax({per_x * shape.left_, per_x * shape.right_});
    const auto [y_low, y_high] = std::minmax({per_y * shape.top_, per_y * shape.bottom_});
    return std::pair(PixelAt(x_low + y_low + offset), PixelAt(x_high + y_high + offset));
  };
  std::tie(shape.bounds_.left, shape.bounds_.right) = extent(t.a, t.c, t.e);
  std::tie(shape.bounds_.top, shape.bounds_.bottom) = extent(t.b, t.d, t.f);
  return shape;
}

std::pair<int, int> Shape::Span(int row) const {
  const Transform& t = from_screen_;
  const double y = row + 0.5;
  double from = -kFarthest;
  double to = kFarthest;
  Narrow(t.a, t.c * y + t.e, left_, right_, from, to);
  Narrow(t.b, t.d * y + t.f, top_, bottom_, from, to);
  return {PixelAt(from), PixelAt(to)};
}

double Shape::Coverage(int column, int row) const {
  const Transform& t = from_screen_;
  const double x = t.a * (column + 0.5) + t.c * (row + 0.5) + t.e;
  const double y = t.b * (column + 0.5) + t.d * (row + 0.5) + t.f;
  const double left = x - left_;
  const double right = right_ - x;
  const double top = y - top_;
  const double bottom = bottom_ - y;
  const double depth = std::min({left, right, top, bottom,  //
                                 DepthInCorner(left, top, radii_[0], radii_[1]),
                                 DepthInCorner(right, top, radii_[2], radii_[3]),
                                 DepthInCorner(right, bottom, radii_[4], radii_[5]),
                                 DepthInCorner(left, bottom, radii_[6], radii_[7])});
  return std::clamp(depth * scale_ + 0.5, 0.0, 1.0);
}

}  // namespace gpu
