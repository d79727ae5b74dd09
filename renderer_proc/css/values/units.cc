#include "renderer_proc/css/values/units.h"

#include <algorithm>
#include <array>
#include <numbers>

#include "base/strings.h"

namespace css {
namespace {

struct UnitInfo {
  std::string_view name;
  Dimension dimension;
  Unit canonical;
  double factor = 1;
};

constexpr UnitInfo Angle(std::string_view name, double degrees) {
  return {name, Dimension::kAngle, Unit::kDeg, degrees};
}
constexpr UnitInfo Resolution(std::string_view name, double dppx) {
  return {name, Dimension::kResolution, Unit::kDppx, dppx};
}
constexpr UnitInfo Distance(std::string_view name, double px = 1) {
  return {name, Dimension::kLength, Unit::kPx, px};
}

constexpr double kInch = 96;
constexpr double kCentimetre = kInch / 2.54;

// In the order of Unit.
// clang-format off
constexpr auto kUnits = std::to_array<UnitInfo>({
    {"", Dimension::kNumber, Unit::kNumber}, {"", Dimension::kNumber, Unit::kNumber},
    {"%", Dimension::kPercent, Unit::kPercent}, {"fr", Dimension::kFlex, Unit::kFr},
    Angle("deg", 1), Angle("grad", 0.9), Angle("rad", 180 / std::numbers::pi), Angle("turn", 360),
    {"s", Dimension::kTime, Unit::kS}, {"ms", Dimension::kTime, Unit::kS, 0.001},
    Resolution("dppx", 1), Resolution("x", 1), Resolution("dpi", 1 / kInch),
    Resolution("dpcm", 1 / kCentimetre),
    Distance("px"), Distance("cm", kCentimetre), Distance("mm", kCentimetre / 10),
    Distance("q", kCentimetre / 40), Distance("in", kInch), Distance("pt", kInch / 72),
    Distance("pc", kInch / 6),
    Distance("em"), Distance("rem"), Distance("ex"), Distance("ch"), Distance("lh"),
    Distance("vw"), Distance("vh"), Distance("vmin"), Distance("vmax"), Distance("dvw"),
    Distance("dvh"), Distance("svw"), Distance("svh"), Distance("lvw"), Distance("lvh"),
});
// clang-format on
static_assert(kUnits.size() == static_cast<size_t>(Unit::kLvh) + 1);

const UnitInfo& InfoOf(Unit unit) { return kUnits[static_cast<size_t>(unit)]; }

double PixelsIn(Unit unit, const LengthBases& bases) {
  using enum Unit;
  if (unit == kEm) return bases.font_size;
  if (unit == kRem) return bases.root_font_size;
  // Half an em is the standard's fallback for `ex` and `ch`.
  if (unit <= kLh) return bases.font_unit ? bases.font_unit(unit) : bases.font_size / 2;
  if (unit == kVmin) return std::min(bases.viewport_width, bases.viewport_height) / 100.0;
  if (unit == kVmax) return std::max(bases.viewport_width, bases.viewport_height) / 100.0;
  return (NameOf(unit).ends_with('w') ? bases.viewport_width : bases.viewport_height) / 100.0;
}

}  // namespace

std::optional<Unit> ParseUnit(std::string_view name) {
  if (name == "px") return Unit::kPx;
  for (auto i = static_cast<size_t>(Unit::kFr); i < kUnits.size(); ++i) {
    if (base::EqualsIgnoreCase(name, kUnits[i].name)) return static_cast<Unit>(i);
  }
  return std::nullopt;
}

std::string_view NameOf(Unit unit) { return InfoOf(unit).name; }

Dimension DimensionOf(Unit unit) { return InfoOf(unit).dimension; }

Quantity ToCanonical(Quantity quantity, const LengthBases* bases) {
  const UnitInfo& info = InfoOf(quantity.unit);
  if (!IsRelativeLength(quantity.unit)) return {quantity.number * info.factor, info.canonical};
  if (!bases) return quantity;
  return {quantity.number * PixelsIn(quantity.unit, *bases), Unit::kPx};
}

}  // namespace css
