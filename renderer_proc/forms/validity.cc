#include "renderer_proc/forms/validity.h"

#include <algorithm>
#include <array>

#include "renderer_proc/forms/form_control.h"
#include "script/bindings.h"

namespace forms {
namespace {

// In the order of Problem::Kind.
constexpr std::array kProblemNames = {
    "valueMissing",   "typeMismatch",  "patternMismatch", "tooLong",  "tooShort",
    "rangeUnderflow", "rangeOverflow", "stepMismatch",    "badInput", "customError"};

}  // namespace

void ValidityState::Trace(script::Tracer& tracer) const { tracer.Visit(control_); }

const script::Interface<ValidityState> ValidityState::kInterface(
    "ValidityState", nullptr, [](script::Members& members) {
      for (size_t i = 0; i < kProblemNames.size(); ++i) {
        members.Attribute(kProblemNames[i], [i](ValidityState& self) {
          return std::ranges::count(self.control_.FindProblems(), static_cast<Problem::Kind>(i),
                                    &Problem::kind) > 0;
        });
      }
      members.Attribute("valid",
                        [](ValidityState& self) { return self.control_.FindProblems().empty(); });
    });

}  // namespace forms
