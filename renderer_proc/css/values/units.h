#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace css {

enum class Dimension : uint8_t { kNumber, kPercent, kLength, kAngle, kTime, kResolution, kFlex };

// The first of each dimension is the one that the others convert to.
// clang-format off
enum class Unit : uint8_t {
  kNumber, kInteger, kPercent, kFr,
  kDeg, kGrad, kRad, kTurn,
  kS, kMs,
  kDppx, kX, kDpi, kDpcm,
  kPx, kCm, kMm, kQ, kIn, kPt, kPc,
  kEm, kRem, kEx, kCh, kLh,
  kVw, kVh, kVmin, kVmax, kDvw, kDvh, kSvw, kSvh, kLvw, kLvh,
};
// clang-format on

std::optional<Unit> ParseUnit(std::string_view name);
std::string_view NameOf(Unit unit);
Dimension DimensionOf(Unit unit);
inline bool IsRelativeLength(Unit unit) { return unit >= Unit::kEm; }

// What relative lengths refer to, in pixels.
struct LengthBases {
  float font_size = 16;
  float root_font_size = 16;
  float viewport_width = 0;
  float viewport_height = 0;
  // Gives `ex`, `ch` or `lh`. It is asked only when one is met, as that may load a font.
  std::function<float(Unit)> font_unit;
};

struct Quantity {
  double number;
  Unit unit;
};

// In px, deg, s or dppx. Without `bases`, a relative length stays as it is.
Quantity ToCanonical(Quantity quantity, const LengthBases* bases);

}  // namespace css
