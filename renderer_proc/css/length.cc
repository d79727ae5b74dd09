#include "renderer_proc/css/length.h"

#include <algorithm>

#include "renderer_proc/css/values/math.h"

namespace css {

float Length::ResolveCalc(float basis) const {
  float result = px + percent * basis / 100;
  if (expression) result = static_cast<float>(Evaluate(*expression, nullptr, basis));
  return std::clamp(result, non_negative ? 0 : -kLargestPixels, kLargestPixels);
}

bool Length::operator==(const Length& other) const {
  return kind == other.kind && px == other.px && percent == other.percent &&
         (expression == other.expression ||
          (expression && other.expression && *expression == *other.expression));
}

}  // namespace css
