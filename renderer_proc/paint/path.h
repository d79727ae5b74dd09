#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "renderer_proc/paint/geometry.h"

namespace paint {

// An outline made of lines and cubic Bézier curves.
class Path {
 public:
  // These take one point, one, three and none.
  enum class Verb : uint8_t { kMove, kLine, kCurve, kClose };

  Path() = default;
  explicit Path(const RoundedRect& shape) { Add(shape); }
  static Path Polyline(const std::vector<Point>& points);
  static Path Polygon(const std::vector<Point>& points);

  void MoveTo(Point point);
  // With no current point, these two start where they go first.
  void LineTo(Point point);
  void CurveTo(Point control1, Point control2, Point end);
  void QuadraticTo(Point control, Point end);
  // A line to the arc's start, and then the arc. `ellipse` takes the unit circle to the ellipse,
  // and the angles are in radians, clockwise from the right.
  void Arc(const Matrix& ellipse, double start, double sweep);
  void Close();

  void Add(const RoundedRect& shape);
  void Add(const Path& other, const Matrix& transform = {});

  bool empty() const { return verbs_.empty(); }
  std::optional<Point> current() const { return empty() ? std::nullopt : std::optional(current_); }
  // Includes the control points.
  Rect Bounds() const;

  const std::vector<Verb>& verbs() const { return verbs_; }
  const std::vector<Point>& points() const { return points_; }
  auto Fields() const { return std::tie(verbs_, points_); }

 private:
  std::vector<Verb> verbs_;
  std::vector<Point> points_;
  Point subpath_start_;
  Point current_;
};

}  // namespace paint
