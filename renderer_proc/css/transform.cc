#include "renderer_proc/css/transform.h"

#include <cmath>
#include <numbers>

namespace css {
namespace {

constexpr Matrix3d kIdentity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

double Radians(double degrees) { return degrees * std::numbers::pi / 180; }

// Exact at right angles, so that rotate(90deg) leaves no 6e-17 behind.
double Sine(double degrees) {
  const double sine = std::sin(Radians(degrees));
  return std::fmod(degrees, 90) == 0 ? std::round(sine) : sine;
}

Matrix3d Multiply(const Matrix3d& outer, const Matrix3d& inner) {
  Matrix3d product{};
  for (size_t column = 0; column < 4; ++column) {
    for (size_t row = 0; row < 4; ++row) {
      for (size_t k = 0; k < 4; ++k) {
        product[column * 4 + row] += outer[k * 4 + row] * inner[column * 4 + k];
      }
    }
  }
  return product;
}

// Rodrigues' formula.
Matrix3d Rotation(double x, double y, double z, double degrees) {
  const double length = std::hypot(x, y, z);
  if (length == 0) return kIdentity;
  x /= length, y /= length, z /= length;
  const double s = Sine(degrees);
  const double c = Sine(degrees + 90);
  const double t = 1 - c;
  // clang-format off
  return {c + t * x * x,     t * x * y + s * z, t * x * z - s * y,   0,
          t * x * y - s * z, c + t * y * y,     t * y * z + s * x,   0,
          t * x * z + s * y, t * y * z - s * x, 1 - t * (1 - z * z), 0,
          0,                 0,                 0,                   1};
  // clang-format on
}

Matrix3d MatrixOf(const TransformFunction& function, float width, float height) {
  using enum TransformFunction::Kind;
  const auto& n = function.numbers;
  Matrix3d m = kIdentity;
  switch (function.kind) {
    case kTranslate:
      m[12] = function.offset.x.Resolve(width);
      m[13] = function.offset.y.Resolve(height);
      m[14] = n[0];
      break;
    case kScale:
      m[0] = n[0], m[5] = n[1], m[10] = n[2];
      break;
    case kRotate:
      return Rotation(n[0], n[1], n[2], n[3]);
    case kSkew:
      m[4] = std::tan(Radians(n[0])), m[1] = std::tan(Radians(n[1]));
      break;
    case kPerspective:
      if (n[0] != 0) m[11] = -1 / n[0];
      break;
    case kMatrix:
      m[0] = n[0], m[1] = n[1], m[4] = n[2], m[5] = n[3], m[12] = n[4], m[13] = n[5];
      break;
  }
  return m;
}

}  // namespace

Matrix Matrix::operator*(const Matrix& inner) const {
  return {a * inner.a + c * inner.b, b * inner.a + d * inner.b, a * inner.c + c * inner.d,
          b * inner.c + d * inner.d, MapX(inner.e, inner.f),    MapY(inner.e, inner.f)};
}

std::optional<Matrix> Matrix::Inverse() const {
  const double determinant = a * d - b * c;
  if (!std::isnormal(determinant)) return std::nullopt;
  return Matrix{d / determinant,
                -b / determinant,
                -c / determinant,
                a / determinant,
                (c * f - d * e) / determinant,
                (b * e - a * f) / determinant};
}

Matrix3d ToMatrix3d(const TransformList& list, float width, float height) {
  if (list.empty()) return kIdentity;
  Matrix3d product = MatrixOf(list[0], width, height);
  for (size_t i = 1; i < list.size(); ++i) {
    product = Multiply(product, MatrixOf(list[i], width, height));
  }
  return product;
}

Matrix ToMatrix(const TransformList& list, float width, float height) {
  const Matrix3d m = ToMatrix3d(list, width, height);
  return {m[0], m[1], m[4], m[5], m[12], m[13]};
}

}  // namespace css
