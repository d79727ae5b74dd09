#include "renderer_proc/paint/filters.h"

#include <cmath>
#include <numbers>
#include <numeric>

#include "renderer_proc/paint/surface.h"

namespace paint {
namespace {

using css::FilterKind;

constexpr int kAlphaShift = 24;
constexpr std::array kColorShifts = {16, 8, 0};

// Each row of `to` becomes the mean of the rows of `from` between `before` above it and `after`
// below it. A whole row at a time lets the compiler use vector instructions.
void AverageRows(std::span<const uint8_t> from, std::span<uint8_t> to, size_t width, int before,
                 int after) {
  constexpr int kFractionBits = 22;
  const uint32_t weight = (1U << kFractionBits) / (before + after + 1);
  const int height = static_cast<int>(from.size() / width);
  std::vector<uint32_t> sums(width, 0);
  for (int row = -after; row < height; ++row) {
    if (row + after < height) {
      const uint8_t* entering = &from[(row + after) * width];
      for (size_t x = 0; x < width; ++x) sums[x] += entering[x];
    }
    if (row > before) {
      const uint8_t* leaving = &from[(row - before - 1) * width];
      for (size_t x = 0; x < width; ++x) sums[x] -= leaving[x];
    }
    if (row < 0) continue;
    uint8_t* result = &to[row * width];
    for (size_t x = 0; x < width; ++x) {
      result[x] = (sums[x] * weight + (1U << (kFractionBits - 1))) >> kFractionBits;
    }
  }
}

// Filter Effects, feGaussianBlur: three box blurs are within 3% of a Gaussian. This blurs the
// columns and then turns them into rows, so two calls blur both ways.
void BlurColumnsAndTranspose(std::vector<uint8_t>& plane, size_t width, int box) {
  std::vector<uint8_t> other(plane.size());
  const int more = box / 2;
  const int fewer = (box - 1) / 2;
  AverageRows(plane, other, width, more, fewer);
  AverageRows(other, plane, width, fewer, more);
  AverageRows(plane, other, width, more, more);
  const size_t height = plane.size() / width;
  for (size_t x = 0; x < width; ++x) {
    for (size_t y = 0; y < height; ++y) plane[x * height + y] = other[y * width + x];
  }
}

void BlurChannel(Surface& surface, int shift, float deviation) {
  const int box =
      static_cast<int>(std::lround(deviation * std::sqrt(2 * std::numbers::pi) * 3 / 4));
  const std::span<uint32_t> pixels = surface.pixels();
  if (box < 2 || pixels.empty()) return;
  std::vector<uint8_t> plane(pixels.size());
  for (size_t i = 0; i < pixels.size(); ++i) plane[i] = pixels[i] >> shift;
  BlurColumnsAndTranspose(plane, static_cast<size_t>(surface.area().width), box);
  BlurColumnsAndTranspose(plane, static_cast<size_t>(surface.area().height), box);
  for (size_t i = 0; i < pixels.size(); ++i) {
    pixels[i] = (pixels[i] & ~(0xffU << shift)) | uint32_t{plane[i]} << shift;
  }
}

// Each row makes one of red, green and blue from those three and a constant.
using ColorMatrix = std::array<std::array<float, 4>, 3>;

constexpr ColorMatrix Linear(float slope, float intercept) {
  return {{{slope, 0, 0, intercept}, {0, slope, 0, intercept}, {0, 0, slope, intercept}}};
}

ColorMatrix Plus(ColorMatrix sum, float factor, const ColorMatrix& term) {
  for (size_t row = 0; row < sum.size(); ++row) {
    for (size_t i = 0; i < sum[row].size(); ++i) sum[row][i] += factor * term[row][i];
  }
  return sum;
}

ColorMatrix Towards(const ColorMatrix& full, float amount) {
  return Plus(Linear(1 - amount, 0), amount, full);
}

// Filter Effects, "shorthands defined in terms of the filter element".
ColorMatrix MatrixOf(FilterKind kind, float amount) {
  constexpr std::array<float, 4> kLuminance = {0.2126F, 0.7152F, 0.0722F};
  constexpr ColorMatrix kGray = {kLuminance, kLuminance, kLuminance};
  constexpr ColorMatrix kSepia = {
      {{0.393F, 0.769F, 0.189F}, {0.349F, 0.686F, 0.168F}, {0.272F, 0.534F, 0.131F}}};
  constexpr ColorMatrix kQuarterTurnOfHue = {
      {{-0.213F, -0.715F, 0.928F}, {0.143F, 0.140F, -0.283F}, {-0.787F, 0.715F, 0.072F}}};
  const float radians = amount * std::numbers::pi_v<float> / 180;
  switch (kind) {
    case FilterKind::kBrightness:
      return Linear(amount, 0);
    case FilterKind::kContrast:
      return Linear(amount, (1 - amount) / 2);
    case FilterKind::kGrayscale:
      return Towards(kGray, std::min(amount, 1.0F));
    case FilterKind::kSaturate:
      return Towards(kGray, 1 - amount);
    case FilterKind::kSepia:
      return Towards(kSepia, std::min(amount, 1.0F));
    case FilterKind::kInvert:
      return Towards(Linear(-1, 1), std::min(amount, 1.0F));
    case FilterKind::kHueRotate:
      return Plus(Towards(kGray, 1 - std::cos(radians)), std::sin(radians), kQuarterTurnOfHue);
    default:
      return Linear(1, 0);
  }
}

// The colours are premultiplied, so the constant and the upper limit go by the alpha.
void Recolor(Surface& surface, const ColorMatrix& matrix, float opacity) {
  for (uint32_t& pixel : surface.pixels()) {
    if (pixel == 0) continue;
    const auto channel = [pixel](int shift) { return static_cast<float>((pixel >> shift) & 0xff); };
    const std::array in = {channel(kColorShifts[0]), channel(kColorShifts[1]),
                           channel(kColorShifts[2]), channel(kAlphaShift)};
    pixel = static_cast<uint32_t>(std::lround(in[3] * opacity)) << kAlphaShift;
    for (size_t i = 0; i < matrix.size(); ++i) {
      const float out = std::inner_product(in.begin(), in.end(), matrix[i].begin(), 0.0F);
      pixel |= std::lround(std::clamp(out, 0.0F, in[3]) * opacity) << kColorShifts[i];
    }
  }
}

void DropShadow(const Filter& filter, float scale, Surface& surface) {
  Surface shape(surface.area());
  std::ranges::copy(surface.pixels(), shape.pixels().begin());
  BlurAlpha(shape, LimitBlur(filter.amount * scale));
  surface.Save();
  surface.SetBlend(*Surface::FindBlend("destination-over"));
  surface.CompositeShape(shape, filter.color, {filter.offset.x * scale, filter.offset.y * scale});
  surface.Restore();
}

}  // namespace

void BlurAlpha(Surface& surface, float deviation) { BlurChannel(surface, kAlphaShift, deviation); }

float ReachOf(std::span<const Filter> filters) {
  float reach = 0;
  for (const Filter& filter : filters) {
    if (filter.kind != FilterKind::kBlur && filter.kind != FilterKind::kDropShadow) continue;
    reach +=
        kBlurReach * filter.amount + std::max(std::abs(filter.offset.x), std::abs(filter.offset.y));
  }
  return kBlurReach * LimitBlur(reach / kBlurReach);
}

void ApplyFilter(const Filter& filter, float scale, Surface& surface) {
  if (filter.kind == FilterKind::kDropShadow) return DropShadow(filter, scale, surface);
  if (filter.kind != FilterKind::kBlur) {
    const float opacity = filter.kind == FilterKind::kOpacity ? std::min(filter.amount, 1.0F) : 1;
    return Recolor(surface, MatrixOf(filter.kind, filter.amount), opacity);
  }
  const float deviation = LimitBlur(filter.amount * scale);
  BlurAlpha(surface, deviation);
  for (const int shift : kColorShifts) BlurChannel(surface, shift, deviation);
}

}  // namespace paint
