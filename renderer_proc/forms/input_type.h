#pragma once

#include <optional>
#include <string>
#include <string_view>

// HTML, "States of the type attribute": what each type of <input> makes of a text.
namespace forms {

enum class InputType {
  kText,
  kSearch,
  kTel,
  kUrl,
  kPassword,
  kEmail,
  kNumber,
  kDate,
  kMonth,
  kWeek,
  kTime,
  kDateTimeLocal,
  kRange,
  kColor,
  kCheckbox,
  kRadio,
  kFile,
  kHidden,
  kSubmit,
  kImage,
  kReset,
  kButton,
};

// What is not known is text.
InputType ParseInputType(std::string_view name);
std::string_view NameOf(InputType type);

// The order of the types makes each of these groups a range.
constexpr bool HasSelectionApi(InputType type) { return type <= InputType::kPassword; }
constexpr bool IsFreeText(InputType type) { return type <= InputType::kEmail; }
constexpr bool HasCaret(InputType type) { return type <= InputType::kNumber; }
constexpr bool IsTypedIn(InputType type) { return type <= InputType::kDateTimeLocal; }
// The others' `value` is their attribute.
constexpr bool HasOwnValue(InputType type) { return type <= InputType::kColor; }
constexpr bool IsNumeric(InputType type) {
  return type >= InputType::kNumber && type <= InputType::kRange;
}
constexpr bool IsCheckable(InputType type) {
  return type == InputType::kCheckbox || type == InputType::kRadio;
}
constexpr bool IsButton(InputType type) { return type >= InputType::kSubmit; }

// The "value sanitization algorithm", but for the limits of a range.
std::string Sanitize(InputType type, std::string_view text);

// HTML's "valid floating-point number".
std::optional<double> ParseNumber(std::string_view text);
std::string FormatNumber(double number);

// For a numeric type. Months count from 1970, and other dates and times are in milliseconds.
std::optional<double> ToNumber(InputType type, std::string_view text);
std::string FromNumber(InputType type, double number);

}  // namespace forms
