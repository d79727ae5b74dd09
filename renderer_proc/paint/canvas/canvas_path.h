#pragma once

#include <cmath>
#include <optional>

#include "renderer_proc/paint/path.h"
#include "script/bindings.h"

namespace paint::canvas {

// A canvas ignores a call with a number that is not finite.
template <typename... Numbers>
bool AreFinite(Numbers... numbers) {
  return (std::isfinite(numbers) && ...);
}

// HTML's CanvasPath: adds to the path of a context or of a Path2D, transforming each point.
class PathBuilder {
 public:
  PathBuilder(Path& path, const Matrix& transform) : path_(path), transform_(transform) {}

  void ClosePath() { path_.Close(); }
  void MoveTo(float x, float y);
  void LineTo(float x, float y);
  void QuadraticCurveTo(float control_x, float control_y, float x, float y);
  void BezierCurveTo(float x1, float y1, float x2, float y2, float x, float y);
  void ArcTo(float x1, float y1, float x2, float y2, float radius);
  void Arc(float x, float y, float radius, double start, double end,
           std::optional<bool> counterclockwise);
  void Ellipse(float x, float y, float x_radius, float y_radius, double rotation, double start,
               double end, std::optional<bool> counterclockwise);
  void AddRect(float x, float y, float width, float height);
  void RoundRect(float x, float y, float width, float height, std::optional<script::Value> radii);

 private:
  Point Place(float x, float y) const { return Map(transform_, Point{x, y}); }

  Path& path_;
  Matrix transform_;
};

// For a class with `PathBuilder BuildPath()`.
template <typename Self>
void DeclarePathMethods(script::Members& members) {
  const auto declare = [&members]<typename... Args>(const char* name,
                                                    void (PathBuilder::*method)(Args...)) {
    members.Method(name, [method](Self& self, Args... args) {
      (self.BuildPath().*method)(std::move(args)...);
    });
  };
  declare("closePath", &PathBuilder::ClosePath);
  declare("moveTo", &PathBuilder::MoveTo);
  declare("lineTo", &PathBuilder::LineTo);
  declare("quadraticCurveTo", &PathBuilder::QuadraticCurveTo);
  declare("bezierCurveTo", &PathBuilder::BezierCurveTo);
  declare("arcTo", &PathBuilder::ArcTo);
  declare("arc", &PathBuilder::Arc);
  declare("ellipse", &PathBuilder::Ellipse);
  declare("rect", &PathBuilder::AddRect);
  declare("roundRect", &PathBuilder::RoundRect);
}

class Path2D : public script::Object {
 public:
  static const script::Interface<Path2D> kInterface;
  // From nothing, another Path2D, or SVG's path data.
  explicit Path2D(std::optional<script::Value> source);

  const Path& path() const { return path_; }
  PathBuilder BuildPath() { return {path_, {}}; }

 private:
  Path path_;
};

// DOMMatrix2DInit.
Matrix ReadMatrix(const script::Dictionary& init);

// Throws Chromium's error for a radius below zero.
void CheckRadius(float radius);

}  // namespace paint::canvas
