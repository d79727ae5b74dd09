#include "renderer_proc/forms/number_range.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/strings.h"
#include "renderer_proc/dom/element.h"

namespace forms {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
// A share of one step, which binary fractions may be off by.
constexpr double kTolerance = 1e-7;

constexpr double kSecond = 1000;
constexpr double kDay = 24 * 3600 * kSecond;
// The Monday of the first week of 1970.
constexpr double kFirstWeek = -3 * kDay;

struct StepRule {
  double default_step = 1;
  double scale = 1;
};

StepRule StepRuleOf(InputType type) {
  if (type == InputType::kDate) return {.scale = kDay};
  if (type == InputType::kWeek) return {.scale = 7 * kDay};
  if (type == InputType::kTime || type == InputType::kDateTimeLocal) return {60, kSecond};
  return {};
}

}  // namespace

NumberRange NumberRange::Of(const dom::Element& input, InputType type) {
  const auto read = [&](dom::Atom name) { return ToNumber(type, input.GetAttribute(name)); };
  const bool is_slider = type == InputType::kRange;
  const std::optional<double> min = read("min"_atom);
  NumberRange range = {
      .min = min.value_or(is_slider ? 0 : -kInfinity),
      .max = read("max"_atom).value_or(is_slider ? 100 : kInfinity),
      .base = min.value_or(read("value"_atom).value_or(type == InputType::kWeek ? kFirstWeek : 0)),
  };
  if (is_slider) range.max = std::max(range.max, range.min);
  const std::string& step_text = input.GetAttribute("step"_atom);
  if (!base::EqualsIgnoreCase(step_text, "any")) {
    const StepRule rule = StepRuleOf(type);
    const double step = ParseNumber(step_text).value_or(0);
    range.step = (step > 0 ? step : rule.default_step) * rule.scale;
  }
  return range;
}

bool NumberRange::IsOnStep(double value) const {
  return !step || StepBelow(value) == StepAbove(value);
}

double NumberRange::StepBelow(double value) const {
  return base + std::floor((value - base) / step.value_or(1) + kTolerance) * step.value_or(1);
}

double NumberRange::StepAbove(double value) const {
  return base + std::ceil((value - base) / step.value_or(1) - kTolerance) * step.value_or(1);
}

double NumberRange::Clamp(double value) const {
  value = std::max(min, std::min(value, max));
  if (IsOnStep(value)) return value;
  const double below = StepBelow(value);
  const double above = StepAbove(value);
  if (above > max) return below < min ? value : below;
  return below < min || above - value <= value - below ? above : below;
}

std::optional<double> NumberRange::Stepped(double value, int count) const {
  if (min > max) return std::nullopt;
  double result = value + count * step.value_or(1);
  if (!IsOnStep(value)) result = count > 0 ? StepBelow(result) : StepAbove(result);
  result = Clamp(result);
  if (count > 0 ? result < value : result > value) return std::nullopt;
  return result;
}

}  // namespace forms
