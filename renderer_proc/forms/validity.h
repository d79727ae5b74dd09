#pragma once

#include <string>
#include <vector>

#include "script/object.h"

namespace forms {

class FormControl;

// A constraint that a control does not meet: HTML, "Constraints".
struct Problem {
  enum class Kind {
    kValueMissing,
    kTypeMismatch,
    kPatternMismatch,
    kTooLong,
    kTooShort,
    kRangeUnderflow,
    kRangeOverflow,
    kStepMismatch,
    kBadInput,
    kCustomError,
  };
  Kind kind;
  std::string message;
};
// The first gives the control its validationMessage.
using Problems = std::vector<Problem>;

class ValidityState : public script::Object {
 public:
  static const script::Interface<ValidityState> kInterface;
  explicit ValidityState(FormControl& control) : control_(control) {}

  void Trace(script::Tracer& tracer) const override;

 private:
  FormControl& control_;
};

}  // namespace forms
