// Numbers, lengths, colours, fonts and timing functions.

#include <algorithm>
#include <array>
#include <cmath>

#include "renderer_proc/css/properties/compute_types.h"
#include "renderer_proc/css/values/colors.h"
#include "renderer_proc/css/values/math.h"

namespace css {
namespace {

using enum PropertyId;

constexpr float kMediumFontSize = 16;
constexpr float kMediumMonospaceSize = 13;
constexpr float kLargestFontSize = 10000;

struct AbsoluteSize {
  std::string_view keyword;
  float px;
  float monospace_px;
};
constexpr auto kAbsoluteSizes = std::to_array<AbsoluteSize>({{"xx-small", 9, 9},
                                                             {"x-small", 10, 10},
                                                             {"small", 13, 12},
                                                             {"medium", 16, 13},
                                                             {"large", 18, 16},
                                                             {"x-large", 24, 20},
                                                             {"xx-large", 32, 26},
                                                             {"xxx-large", 48, 39}});

float ClampPixels(double px) {
  return std::isnan(px)
             ? 0
             : static_cast<float>(std::clamp<double>(px, -kLargestPixels, kLargestPixels));
}

float ComputeFontWeight(const Value& value, Context& context) {
  const float inherited = context.parent.font_weight();
  if (value.Is("normal")) return 400;
  if (value.Is("bold")) return 700;
  if (value.Is("bolder"))
    return inherited < 350 ? 400 : inherited < 550 ? 700 : std::max(inherited, 900.0F);
  if (value.Is("lighter"))
    return inherited < 550 ? std::min(inherited, 100.0F) : inherited < 750 ? 400 : 700;
  return static_cast<float>(std::clamp(ComputeNumber(value, context), 1.0, 1000.0));
}

// A line is a whole number of pixels wide, and a thin one does not vanish.
float ComputeLineWidth(const Value& value, Context& context) {
  if (value.is_keyword()) return value.Is("thin") ? 1 : value.Is("medium") ? 3 : 5;
  const float px = ComputePixels(value, context);
  return px > 0 ? std::max(std::floor(px), 1.0F) : 0;
}

Length LengthOfKeyword(std::string_view keyword) {
  using enum Length::Kind;
  if (keyword == "auto") return Length::Auto();
  if (keyword == "left" || keyword == "top") return Length::Percent(0);
  if (keyword == "center") return Length::Percent(50);
  if (keyword == "right" || keyword == "bottom") return Length::Percent(100);
  if (keyword == "none") return {kNone};
  if (keyword == "normal") return {kNormal};
  if (keyword == "content") return {Length::Kind::kContent};
  if (keyword == "min-content") return {kMinContent};
  if (keyword == "max-content") return {kMaxContent};
  return {keyword == "fit-content" ? kFitContent : kStretch};
}

// `right 10px` is calc(100% - 10px).
Length ComputeEdgeOffset(const Value& edge, const Value& offset, Context& context) {
  if (edge.Is("left") || edge.Is("top")) return ComputeAs<Length>(offset, context);
  const Value negated = MathNode("*", {Value::Numeric(-1, Unit::kNumber), offset});
  return LengthOfCalculation(MathNode("+", {Value::Numeric(100, Unit::kPercent), negated}),
                             &context.bases);
}

TimingFunction Bezier(double x1, double y1, double x2, double y2) {
  return {TimingFunction::Kind::kCubicBezier, {x1, y1}, {x2, y2}};
}

TimingFunction Steps(int count, StepPosition position) {
  return {.kind = TimingFunction::Kind::kSteps, .steps = count, .step_position = position};
}

}  // namespace

double ComputeNumber(const Value& value, Context& context) {
  return Evaluate(value, &context.bases);
}

float ComputePixels(const Value& value, Context& context) {
  return ClampPixels(ComputeNumber(value, context));
}

Length LengthOfCalculation(const Value& calculation, const LengthBases* bases) {
  const Value simple = Simplify(calculation, bases);
  const auto terms = simple.text == "+" ? std::span(simple.items) : std::span(&simple, 1);
  Length length{.kind = Length::Kind::kCalc, .non_negative = calculation.non_negative};
  if (!std::ranges::all_of(terms, &Value::is_numeric)) {
    length.expression = std::make_shared<const Value>(simple);
    return length;
  }
  for (const Value& term : terms) {
    (term.unit == Unit::kPercent ? length.percent : length.px) = ClampPixels(term.number);
  }
  if (terms[0].unit != Unit::kPercent) return Length::Px(length.ResolveCalc(0));
  return length.px == 0 ? Length::Percent(length.ResolveCalc(100)) : length;
}

Value CalculationOf(const Length& length) {
  if (length.expression) return *length.expression;
  const Value px = Value::Numeric(length.px, Unit::kPx);
  const Value percent = Value::Numeric(length.percent, Unit::kPercent);
  if (length.kind == Length::Kind::kCalc) return MathNode("+", {percent, px});
  return length.is_fixed() ? px : percent;
}

void Compute(const Value& value, Context& context, float& out) {
  const PropertyId id = context.property;
  if (id == kFontWeight) {
    out = ComputeFontWeight(value, context);
  } else if ((id >= kBorderTopWidth && id <= kBorderLeftWidth) || id == kOutlineWidth) {
    out = ComputeLineWidth(value, context);
  } else {
    out = value.Is("normal") ? 0 : ComputePixels(value, context);
    if (id == kOpacity || id == kFillOpacity || id == kStrokeOpacity)
      out = std::clamp(out, 0.0F, 1.0F);
  }
}

void Compute(const Value& value, Context& context, double& out) {
  if (value.Is("infinite")) {
    out = std::numeric_limits<double>::infinity();
  } else {
    out = value.Is("auto") ? 0 : ComputeNumber(value, context);
  }
}

void Compute(const Value& value, Context& context, int& out) {
  out = ToInteger(ComputeNumber(value, context));
}

void Compute(const Value& value, Context& /*context*/, std::string& out) { out = value.text; }

void Compute(const Value& value, Context& context, Length& out) {
  if (value.is_keyword()) {
    out = LengthOfKeyword(value.text);
  } else if (value.kind == Value::Kind::kSpaceList) {
    out = ComputeEdgeOffset(value.items[0], value.items[1], context);
  } else if (value.kind == Value::Kind::kMath) {
    out = LengthOfCalculation(value, &context.bases);
  } else if (value.unit == Unit::kPercent) {
    out = Length::Percent(ClampPixels(value.number));
  } else {
    out = Length::Px(ComputePixels(value, context));
  }
}

void Compute(const Value& value, Context& context, LengthPair& out) {
  const std::span<const Value> items = value.SpaceItems();
  Compute(items[0], context, out.x);
  Compute(items[items.size() > 1 ? 1 : 0], context, out.y);
}

void Compute(const Value& value, Context& /*context*/, ColorScheme& out) {
  for (const Value& item : value.SpaceItems()) {
    out.light |= item.Is("light");
    out.dark |= item.Is("dark");
    out.only |= item.Is("only");
  }
}

// For `color` itself, where `currentcolor` means the parent's.
void Compute(const Value& value, Context& context, Color& out) {
  out = context.parent.Resolve(
      ComputeColor(value, context.parent.color(), context.style.color_scheme()));
}

void Compute(const Value& value, Context& context, StyleColor& out) {
  out = ComputeColor(value, context.style.color(), context.style.color_scheme());
}

void Compute(const Value& value, Context& /*context*/, FontFamily& out) {
  out = {value.text, value.is_keyword()};
}

// Here `em` is the parent's size.
void Compute(const Value& value, Context& context, FontSize& out) {
  constexpr float kStep = 1.2F;
  const FontSize& inherited = context.parent.font_size_value();
  const auto scaled = [&inherited](double factor) {
    return FontSize{static_cast<float>(inherited.px * factor),
                    static_cast<float>(inherited.mediums * factor)};
  };
  if (value.Is("larger") || value.Is("smaller")) {
    out = scaled(value.Is("larger") ? kStep : 1 / kStep);
  } else if (value.is_keyword()) {
    out.px = std::ranges::find(kAbsoluteSizes, value.text, &AbsoluteSize::keyword)->px;
    out.mediums = out.px / kMediumFontSize;
    out.is_keyword = true;
  } else if (value.is_numeric() && (value.unit == Unit::kEm || value.unit == Unit::kPercent)) {
    out = scaled(value.unit == Unit::kEm ? value.number : value.number / 100);
  } else {
    out = {ClampPixels(Evaluate(value, &context.bases, inherited.px)), 0};
  }
  out.px = std::min(out.px, kLargestFontSize);
}

void AdjustFontSizeForFamily(ComputedStyle& style) {
  FontSize size = style.font_size_value();
  if (size.mediums == 0) return;
  const List<FontFamily>& families = style.font_family();
  const bool is_monospace = families.size() == 1 && families[0] == FontFamily{"monospace", true};
  size.px = size.mediums * kMediumFontSize;
  if (is_monospace) {
    const auto* row = std::ranges::find(kAbsoluteSizes, size.px, &AbsoluteSize::px);
    const bool is_listed = size.is_keyword && row != kAbsoluteSizes.end();
    size.px = is_listed ? row->monospace_px : size.mediums * kMediumMonospaceSize;
  }
  size.px = std::min(size.px, kLargestFontSize);
  style.set_font_size_value(size);
}

void Compute(const Value& value, Context& context, LineHeight& out) {
  if (value.is_keyword()) return;
  out.kind = value.unit == Unit::kNumber ? LineHeight::Kind::kNumber : LineHeight::Kind::kPixels;
  out.value = ClampPixels(Evaluate(value, &context.bases, context.style.font_size()));
}

void Compute(const Value& value, Context& context, VerticalAlign& out) {
  if (value.is_keyword()) return Compute(value, context, out.keyword);
  Compute(value, context, out.shift);
}

void Compute(const Value& value, Context& /*context*/, TextDecorationLine& out) {
  for (const Value& item : value.SpaceItems()) {
    out.underline |= item.Is("underline");
    out.overline |= item.Is("overline");
    out.line_through |= item.Is("line-through");
  }
}

void Compute(const Value& value, Context& context, AspectRatio& out) {
  const std::span<const Value> items = value.SpaceItems();
  out.is_auto = items[0].Is("auto");
  if (items.size() == 1) return;
  out.width = ComputePixels(items.last(3)[0], context);
  out.height = ComputePixels(items.back(), context);
}

TimingFunction ComputeTimingFunction(const Value& value) {
  const auto number = [&value](size_t i) { return Evaluate(value.items[i], nullptr); };
  if (value.Is("ease")) return TimingFunction::Ease();
  if (value.Is("ease-in")) return Bezier(0.42, 0, 1, 1);
  if (value.Is("ease-out")) return Bezier(0, 0, 0.58, 1);
  if (value.Is("ease-in-out")) return Bezier(0.42, 0, 0.58, 1);
  if (value.Is("step-start")) return Steps(1, StepPosition::kStart);
  if (value.Is("step-end")) return Steps(1, StepPosition::kEnd);
  if (value.IsFunction("cubic-bezier")) return Bezier(number(0), number(1), number(2), number(3));
  if (value.IsFunction("steps")) {
    return Steps(std::max(ToInteger(number(0)), 1),
                 KeywordAs<StepPosition>(value.items.back().text));
  }
  std::vector<TimingFunction::Point> points;
  for (const Value& stop : value.items) {
    points.push_back({Evaluate(stop.items[1], nullptr), Evaluate(stop.items[0], nullptr)});
  }
  return {.points = List<TimingFunction::Point>(std::move(points))};
}

void Compute(const Value& value, Context& /*context*/, TimingFunction& out) {
  out = ComputeTimingFunction(value);
}

}  // namespace css
