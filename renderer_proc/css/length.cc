#include "renderer_proc/css/length.h"

#include <algorithm>

namespace css {

float Length::ResolveCalc(float basis) const {
  const float result = px + percent * basis / 100;
  return non_negative ? std::max(result, 0.0F) : result;
}

bool Length::operator==(const Length& other) const {
  return kind == other.kind && px == other.px && percent == other.percent &&
         expression == other.expression;
}

}  // namespace css
