#include "renderer_proc/paint/canvas/canvas_path.h"

#include <numbers>

#include "base/strings.h"
#include "renderer_proc/paint/svg_syntax.h"

namespace paint::canvas {
namespace {

using std::numbers::pi;

// A whole turn or more draws the circle once. Anything less goes round to where the end angle is.
double SweepBetween(double start, double end, bool counterclockwise) {
  const double asked = counterclockwise ? start - end : end - start;
  // Chromium: arc(x, y, r, 0, 2 * Math.PI, true) is a whole circle too.
  const double sweep = asked >= 0 ? std::min(asked, 2 * pi) : 2 * pi - std::fmod(-asked, 2 * pi);
  return counterclockwise ? -sweep : sweep;
}

// As the `border-radius` shorthand gives one to four values to the corners.
std::array<Point, 4> ReadRadii(const script::Value& value) {
  const std::vector<float> given =
      value.is_iterable() ? value.As<std::vector<float>>() : std::vector{value.As<float>()};
  if (given.empty() || given.size() > 4) {
    throw script::RangeError(
        base::StrCat(given.size(), " radii provided. Between one and four radii are necessary."));
  }
  std::array<Point, 4> radii;
  for (size_t i = 0; i < radii.size(); ++i) {
    const float radius = i < given.size() ? given[i] : radii[i < 2 ? 0 : i - 2].x;
    if (radius < 0)
      throw script::RangeError(base::StrCat("Radius value ", radius, " is negative."));
    radii[i] = {radius, radius};
  }
  return radii;
}

}  // namespace

void CheckRadius(float radius) {
  if (radius >= 0) return;
  throw script::DomException("IndexSizeError",
                             base::StrCat("The radius provided (", radius, ") is negative."));
}

Matrix ReadMatrix(const script::Dictionary& init) {
  Matrix matrix;
  init.Read("a", matrix.a);
  init.Read("b", matrix.b);
  init.Read("c", matrix.c);
  init.Read("d", matrix.d);
  init.Read("e", matrix.e);
  init.Read("f", matrix.f);
  return matrix;
}

void PathBuilder::MoveTo(float x, float y) {
  if (AreFinite(x, y)) path_.MoveTo(Place(x, y));
}

void PathBuilder::LineTo(float x, float y) {
  if (AreFinite(x, y)) path_.LineTo(Place(x, y));
}

void PathBuilder::QuadraticCurveTo(float control_x, float control_y, float x, float y) {
  if (AreFinite(control_x, control_y, x, y)) {
    path_.QuadraticTo(Place(control_x, control_y), Place(x, y));
  }
}

void PathBuilder::BezierCurveTo(float x1, float y1, float x2, float y2, float x, float y) {
  if (AreFinite(x1, y1, x2, y2, x, y)) path_.CurveTo(Place(x1, y1), Place(x2, y2), Place(x, y));
}

// The arc of this radius that touches both the line into the corner and the line out of it.
void PathBuilder::ArcTo(float x1, float y1, float x2, float y2, float radius) {
  if (!AreFinite(x1, y1, x2, y2, radius)) return;
  CheckRadius(radius);
  const std::optional<Matrix> inverse = transform_.Inverse();
  if (path_.empty() || !inverse) return LineTo(x1, y1);
  const Point in = Point{x1, y1} - Map(*inverse, *path_.current());
  const Point out = {x2 - x1, y2 - y1};
  const double turn = std::atan2(in.x * out.y - in.y * out.x, in.x * out.x + in.y * out.y);
  constexpr double kStraight = 1e-5;
  if (std::abs(std::sin(turn)) < kStraight || radius == 0) return LineTo(x1, y1);

  // Seen along the line in, the centre is to one side of where the arc starts.
  const double side = turn > 0 ? 1 : -1;
  const Matrix circle = Matrix::Translation(x1, y1) * Rotation(std::atan2(in.y, in.x)) *
                        Scale(radius, radius) *
                        Matrix::Translation(-std::abs(std::tan(turn / 2)), side);
  path_.Arc(transform_ * circle, -side * pi / 2, turn);
}

void PathBuilder::Arc(float x, float y, float radius, double start, double end,
                      std::optional<bool> counterclockwise) {
  Ellipse(x, y, radius, radius, 0, start, end, counterclockwise);
}

void PathBuilder::Ellipse(float x, float y, float x_radius, float y_radius, double rotation,
                          double start, double end, std::optional<bool> counterclockwise) {
  if (!AreFinite(x, y, x_radius, y_radius, rotation, start, end)) return;
  CheckRadius(x_radius);
  CheckRadius(y_radius);
  path_.Arc(transform_ * Matrix::Translation(x, y) * Rotation(rotation) * Scale(x_radius, y_radius),
            start, SweepBetween(start, end, counterclockwise.value_or(false)));
}

void PathBuilder::AddRect(float x, float y, float width, float height) {
  if (AreFinite(x, y, width, height))
    path_.Add(Path(RoundedRect{{x, y, width, height}}), transform_);
}

void PathBuilder::RoundRect(float x, float y, float width, float height,
                            std::optional<script::Value> radii) {
  if (!AreFinite(x, y, width, height)) return;
  RoundedRect shape = {{0, 0, std::abs(width), std::abs(height)}};
  if (radii) shape.radii = ReadRadii(*radii);
  if (!std::ranges::all_of(shape.radii, [](Point radius) { return AreFinite(radius.x); })) return;
  // A negative size mirrors the shape.
  path_.Add(Path(shape.WithRadiiThatFit()), transform_ * Matrix::Translation(x, y) *
                                                Scale(width < 0 ? -1 : 1, height < 0 ? -1 : 1));
  MoveTo(x, y);
}

Path2D::Path2D(std::optional<script::Value> source) {
  if (!source) return;
  const Path2D* other = script::Cast<Path2D>(*source);
  path_ = other ? other->path_ : ParsePathData(source->As<std::string>());
}

const script::Interface<Path2D> Path2D::kInterface("Path2D", nullptr, [](script::Members& members) {
  members.Constructor<Path2D, std::optional<script::Value>>();
  members.Method("addPath", [](Path2D& self, Path2D& other, const script::Dictionary& transform) {
    self.path_.Add(Path(other.path_), ReadMatrix(transform));
  });
  DeclarePathMethods<Path2D>(members);
});

}  // namespace paint::canvas
