#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "renderer_proc/css/length.h"
#include "renderer_proc/css/shared_list.h"

namespace css {

// A 2D affine transform, in the order of matrix() and of Cairo.
struct Matrix {
  double a = 1, b = 0, c = 0, d = 1, e = 0, f = 0;

  static Matrix Translation(double x, double y) { return {.e = x, .f = y}; }

  bool is_translation() const { return a == 1 && b == 0 && c == 0 && d == 1; }
  bool is_identity() const { return is_translation() && e == 0 && f == 0; }
  double MapX(double x, double y) const { return a * x + c * y + e; }
  double MapY(double x, double y) const { return b * x + d * y + f; }

  // Applies `inner` first, and then this one.
  Matrix operator*(const Matrix& inner) const;
  // Nothing if the transform flattens the plane, as scale(0) does.
  std::optional<Matrix> Inverse() const;

  bool operator==(const Matrix&) const = default;
};

struct TransformFunction {
  enum class Kind : uint8_t {
    kTranslate,    // `offset`, and z in pixels.
    kScale,        // x, y, z.
    kRotate,       // The axis x, y, z, and then degrees.
    kSkew,         // Degrees along x and y.
    kPerspective,  // Pixels; 0 is none.
    kMatrix,       // a to f.
  };
  Kind kind = Kind::kTranslate;
  LengthPair offset;
  std::array<double, 6> numbers{};
  bool operator==(const TransformFunction&) const = default;
};

// Empty for `none`.
using TransformList = List<TransformFunction>;

// Column by column, as matrix3d() lists them.
using Matrix3d = std::array<double, 16>;

// Percentages refer to a box of this size. The transform's origin is (0, 0).
Matrix3d ToMatrix3d(const TransformList& list, float width, float height);
// Simplified: a 3D transform is seen straight on, with no perspective.
Matrix ToMatrix(const TransformList& list, float width, float height);

}  // namespace css
