#include "renderer_proc/forms/input_constraints.h"

#include <algorithm>

#include "base/strings.h"
#include "net/url.h"
#include "renderer_proc/forms/input_element.h"
#include "renderer_proc/forms/radio_group.h"
#include "script/regexp.h"

namespace forms {
namespace {

using Kind = Problem::Kind;

// What to tell the user if a required value is missing, or else null.
const char* FindMissingValue(const InputElement& input) {
  const InputType type = input.input_type();
  if (!input.HasAttribute("required"_atom)) return nullptr;
  // Simplified: of a group of radio buttons, only those that say `required` are invalid.
  if (type == InputType::kRadio) {
    return CheckedRadioInGroupOf(input) ? nullptr : "Please select one of these options.";
  }
  if (type == InputType::kCheckbox) {
    return input.checked() ? nullptr : "Please check this box if you want to proceed.";
  }
  if (type == InputType::kFile) return "Please select a file.";
  return IsTypedIn(type) && input.Value().empty() ? "Please fill out this field." : nullptr;
}

bool ConsistsOf(std::string_view text, std::string_view punctuation) {
  return !text.empty() && std::ranges::all_of(text, [&](char c) {
    return absl::ascii_isalnum(c) || punctuation.find(c) != std::string_view::npos;
  });
}

bool IsEmailAddress(std::string_view text) {
  const size_t at = text.find('@');
  if (at == std::string_view::npos) return false;
  return ConsistsOf(text.substr(0, at), ".!#$%&'*+/=?^_`{|}~-") &&
         std::ranges::all_of(base::Split(text.substr(at + 1), '.'), [](std::string_view label) {
           return ConsistsOf(label, "-") && label.front() != '-' && label.back() != '-';
         });
}

void AddTextProblems(const InputElement& input, std::string_view value, Problems& problems) {
  if (input.input_type() == InputType::kEmail && !IsEmailAddress(value)) {
    problems.push_back(
        {Kind::kTypeMismatch, value.find('@') != std::string_view::npos
                                  ? "Please enter an email address."
                                  : base::StrCat("Please include an '@' in the email address. '",
                                                 value, "' is missing an '@'.")});
  }
  if (input.input_type() == InputType::kUrl && !net::Url::Parse(value)) {
    problems.push_back({Kind::kTypeMismatch, "Please enter a URL."});
  }
  const std::string* pattern = input.FindAttribute("pattern"_atom);
  if (pattern && script::MatchesRegExp(base::StrCat("^(?:", *pattern, ")$"), value) == false) {
    problems.push_back({Kind::kPatternMismatch, "Please match the requested format."});
  }
}

void AddNumberProblems(const InputElement& input, double value, Problems& problems) {
  const NumberRange range = input.Range();
  const auto format = [&](double number) { return FromNumber(input.input_type(), number); };
  if (value < range.min) {
    problems.push_back(
        {Kind::kRangeUnderflow,
         base::StrCat("Value must be greater than or equal to ", format(range.min), ".")});
  }
  if (value > range.max) {
    problems.push_back({Kind::kRangeOverflow, base::StrCat("Value must be less than or equal to ",
                                                           format(range.max), ".")});
  }
  if (!range.IsOnStep(value)) {
    problems.push_back(
        {Kind::kStepMismatch,
         base::StrCat("Please enter a valid value. The two nearest valid values are ",
                      format(range.StepBelow(value)), " and ", format(range.StepAbove(value)),
                      ".")});
  }
}

}  // namespace

void AddInputProblems(const InputElement& input, Problems& problems) {
  const InputType type = input.input_type();
  const std::string value = input.Value();
  if (type == InputType::kNumber && value.empty() && !input.text().empty()) {
    problems.push_back({Kind::kBadInput, "Please enter a number."});
  }
  if (const char* message = FindMissingValue(input)) {
    problems.push_back({Kind::kValueMissing, message});
  }
  if (value.empty()) return;
  if (type == InputType::kEmail && input.HasAttribute("multiple"_atom)) {
    for (const std::string_view address : base::Split(value, ',')) {
      AddTextProblems(input, base::Trim(address), problems);
    }
  } else if (IsFreeText(type)) {
    AddTextProblems(input, value, problems);
  } else if (const std::optional<double> number = input.Number()) {
    AddNumberProblems(input, *number, problems);
  }
}

}  // namespace forms
