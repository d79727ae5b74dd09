#pragma once

#include <functional>
#include <string>

#include "renderer_proc/css/computed_style.h"
#include "renderer_proc/css/properties/properties.h"
#include "renderer_proc/css/values/value.h"

namespace net {
class Url;
}

// From specified values to computed ones.
namespace css {

// All that a value can depend on.
struct ComputeContext {
  // The style being made. Its font and its colour are set before the properties that use them.
  ComputedStyle& style;
  const ComputedStyle& parent;
  LengthBases bases;
  const net::Url* base_url = nullptr;
  // For attr().
  std::function<std::string(const std::string& name)> attribute;
  // The property being computed.
  PropertyId property{};
};

// Sets a physical longhand. `value` is neither a CSS-wide keyword nor unparsed.
void ApplyValue(PropertyId id, const Value& value, ComputeContext& context);

void CopyValue(PropertyId id, const ComputedStyle& from, ComputedStyle& to);
bool HaveSameValue(PropertyId id, const ComputedStyle& a, const ComputedStyle& b);

// Chromium: a size that comes from a keyword is smaller in `monospace`. Call it once the family and
// the size are both set.
void AdjustFontSizeForFamily(ComputedStyle& style);

TimingFunction ComputeTimingFunction(const Value& value);

// The length that a calculation over px and percentages comes to.
Length LengthOfCalculation(const Value& calculation, const LengthBases* bases);
// The reverse, for a length that is not a keyword. It has no "calc" at its root.
Value CalculationOf(const Length& length);

}  // namespace css
