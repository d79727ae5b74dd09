// CSS Transforms, "interpolation of transforms".

#include <algorithm>
#include <cmath>
#include <numbers>

#include "renderer_proc/animation/interpolate.h"

namespace animation {
namespace {

using css::TransformFunction;
using css::TransformList;
using Kind = TransformFunction::Kind;

// A matrix as translate(x, y) rotate(angle) skewX(shear) scale(x, y).
struct Decomposed {
  double translate_x, translate_y, radians, shear, scale_x, scale_y;
};

Decomposed Decompose(const css::Matrix& m) {
  const double determinant = m.a * m.d - m.b * m.c;
  // A mirror image flips one axis, and the choice decides which way the rest turns.
  const double sign = determinant < 0 && m.a < m.d ? -1 : 1;
  const double scale_x = sign * std::hypot(m.a, m.b);
  return {m.e,
          m.f,
          std::atan2(sign * m.b, sign * m.a),
          (m.a * m.c + m.b * m.d) / determinant,
          scale_x,
          determinant / scale_x};
}

TransformFunction MatrixFunction(const css::Matrix& m) {
  return {.kind = Kind::kMatrix, .numbers = {m.a, m.b, m.c, m.d, m.e, m.f}};
}

// Simplified: this is 2D, and counts a percentage as 0.
TransformFunction MixAsMatrices(const TransformList& from_list, const TransformList& to_list,
                                double progress) {
  const css::Matrix from = css::ToMatrix(from_list, 0, 0);
  const css::Matrix to = css::ToMatrix(to_list, 0, 0);
  if (!from.Inverse() || !to.Inverse()) return MatrixFunction(progress < 0.5 ? from : to);
  const Decomposed a = Decompose(from);
  const Decomposed b = Decompose(to);
  const auto mix = [&](double Decomposed::*part) { return std::lerp(a.*part, b.*part, progress); };
  const double angle =
      a.radians + std::remainder(b.radians - a.radians, 2 * std::numbers::pi) * progress;
  const css::Matrix placed{std::cos(angle),
                           std::sin(angle),
                           -std::sin(angle),
                           std::cos(angle),
                           mix(&Decomposed::translate_x),
                           mix(&Decomposed::translate_y)};
  return MatrixFunction(
      placed * css::Matrix{.c = mix(&Decomposed::shear)} *
      css::Matrix{.a = mix(&Decomposed::scale_x), .d = mix(&Decomposed::scale_y)});
}

// The function of the same kind that does nothing.
TransformFunction IdentityLike(const TransformFunction& other) {
  const auto& n = other.numbers;
  if (other.kind == Kind::kMatrix) return MatrixFunction({});
  if (other.kind == Kind::kScale) return {.kind = Kind::kScale, .numbers = {1, 1, 1}};
  if (other.kind == Kind::kRotate) return {.kind = Kind::kRotate, .numbers = {n[0], n[1], n[2], 0}};
  return {other.kind};
}

TransformFunction MixFunctions(TransformFunction from, TransformFunction to, double progress) {
  if (from.kind == Kind::kRotate && from.numbers[3] == 0) from = IdentityLike(to);
  if (to.kind == Kind::kRotate && to.numbers[3] == 0) to = IdentityLike(from);
  const bool has_other_axis = from.kind == Kind::kRotate && IdentityLike(from) != IdentityLike(to);
  if (from.kind == Kind::kMatrix || has_other_axis) return MixAsMatrices({from}, {to}, progress);
  TransformFunction mixed{
      from.kind,
      {InterpolateLengths(from.offset.x, to.offset.x, progress).value_or(to.offset.x),
       InterpolateLengths(from.offset.y, to.offset.y, progress).value_or(to.offset.y)}};
  std::ranges::transform(from.numbers, to.numbers, mixed.numbers.begin(),
                         [progress](double a, double b) { return std::lerp(a, b, progress); });
  return mixed;
}

TransformList Tail(const TransformList& list, size_t start) {
  return TransformList(std::vector(list.begin() + start, list.end()));
}

}  // namespace

// Functions are mixed in pairs while they are of one kind, and the rest as two matrices.
TransformList InterpolateTransforms(const TransformList& from, const TransformList& to,
                                    double progress) {
  std::vector<TransformFunction> mixed;
  for (size_t i = 0; i < std::max(from.size(), to.size()); ++i) {
    const TransformFunction a = i < from.size() ? from[i] : IdentityLike(to[i]);
    const TransformFunction b = i < to.size() ? to[i] : IdentityLike(from[i]);
    if (a.kind != b.kind) {
      mixed.push_back(MixAsMatrices(Tail(from, i), Tail(to, i), progress));
      break;
    }
    mixed.push_back(MixFunctions(a, b, progress));
  }
  return TransformList(std::move(mixed));
}

}  // namespace animation
