#include "renderer_proc/paint/path.h"

#include <cmath>
#include <numbers>

namespace paint {
namespace {

constexpr double kQuarterTurn = std::numbers::pi / 2;

Point Between(Point from, Point to, float fraction) {
  return {std::lerp(from.x, to.x, fraction), std::lerp(from.y, to.y, fraction)};
}

}  // namespace

Path Path::Polyline(const std::vector<Point>& points) {
  Path path;
  for (const Point& point : points) path.LineTo(point);
  return path;
}

Path Path::Polygon(const std::vector<Point>& points) {
  Path path = Polyline(points);
  path.Close();
  return path;
}

void Path::MoveTo(Point point) {
  verbs_.push_back(Verb::kMove);
  points_.push_back(point);
  subpath_start_ = current_ = point;
}

void Path::LineTo(Point point) {
  if (empty()) return MoveTo(point);
  verbs_.push_back(Verb::kLine);
  points_.push_back(point);
  current_ = point;
}

void Path::CurveTo(Point control1, Point control2, Point end) {
  if (empty()) MoveTo(control1);
  verbs_.push_back(Verb::kCurve);
  points_.insert(points_.end(), {control1, control2, end});
  current_ = end;
}

void Path::QuadraticTo(Point control, Point end) {
  constexpr float kTwoThirds = 2.0F / 3;
  if (empty()) MoveTo(control);
  CurveTo(Between(current_, control, kTwoThirds), Between(end, control, kTwoThirds), end);
}

// One curve is very close to an arc of up to a quarter turn.
void Path::Arc(const Matrix& ellipse, double start, double sweep) {
  const auto at = [&ellipse](double angle, double along_tangent) {
    const double x = std::cos(angle) - along_tangent * std::sin(angle);
    const double y = std::sin(angle) + along_tangent * std::cos(angle);
    return Point{static_cast<float>(ellipse.MapX(x, y)), static_cast<float>(ellipse.MapY(x, y))};
  };
  LineTo(at(start, 0));
  const double quarters = std::abs(sweep) / kQuarterTurn;
  if (!(quarters > 0)) return;
  const int curves = static_cast<int>(std::ceil(std::min(quarters, 4.0)));
  const double step = sweep / curves;
  const double handle = std::tan(step / 4) * 4 / 3;
  for (int i = 0; i < curves; ++i) {
    const double from = start + step * i;
    CurveTo(at(from, handle), at(from + step, -handle), at(from + step, 0));
  }
}

void Path::Close() {
  if (empty()) return;
  verbs_.push_back(Verb::kClose);
  current_ = subpath_start_;
}

void Path::Add(const RoundedRect& shape) {
  const Rect& rect = shape.rect;
  const auto& [top_left, top_right, bottom_right, bottom_left] = shape.radii;
  const auto corner = [this](Point radius, float center_x, float center_y, int quarter) {
    if (radius == Point()) return LineTo({center_x, center_y});
    Arc({radius.x, 0, 0, radius.y, center_x, center_y}, quarter * kQuarterTurn, kQuarterTurn);
  };
  MoveTo({rect.x + top_left.x, rect.y});
  corner(top_right, rect.right() - top_right.x, rect.y + top_right.y, -1);
  corner(bottom_right, rect.right() - bottom_right.x, rect.bottom() - bottom_right.y, 0);
  corner(bottom_left, rect.x + bottom_left.x, rect.bottom() - bottom_left.y, 1);
  if (top_left != Point()) corner(top_left, rect.x + top_left.x, rect.y + top_left.y, 2);
  Close();
}

void Path::Add(const Path& other, const Matrix& transform) {
  if (other.empty()) return;
  verbs_.insert(verbs_.end(), other.verbs_.begin(), other.verbs_.end());
  for (const Point& point : other.points_) points_.push_back(Map(transform, point));
  subpath_start_ = Map(transform, other.subpath_start_);
  current_ = Map(transform, other.current_);
}

Rect Path::Bounds() const {
  if (empty()) return {};
  const auto [left, right] = std::ranges::minmax(points_, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points_, {}, &Point::y);
  return Rect::FromEdges(left.x, top.y, right.x, bottom.y);
}

}  // namespace paint
