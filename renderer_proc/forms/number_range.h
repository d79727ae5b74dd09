#pragma once

#include <optional>

#include "renderer_proc/forms/input_type.h"

namespace dom {
class Element;
}

namespace forms {

// The values that `min`, `max` and `step` allow a numeric <input>.
struct NumberRange {
  static NumberRange Of(const dom::Element& input, InputType type);

  bool IsOnStep(double value) const;
  // The nearest allowed values on each side, whatever the limits.
  double StepBelow(double value) const;
  double StepAbove(double value) const;
  // The nearest value that is on a step and within the limits.
  double Clamp(double value) const;
  // What stepUp(count) makes of a value. Nothing if it cannot move that way.
  std::optional<double> Stepped(double value, int count) const;

  double min;
  double max;
  // Empty for step="any".
  std::optional<double> step;
  // Where steps count from.
  double base;
};

}  // namespace forms
