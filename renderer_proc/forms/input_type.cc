#include "renderer_proc/forms/input_type.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>

#include "absl/strings/str_format.h"
#include "base/strings.h"

namespace forms {
namespace {

namespace chrono = std::chrono;

// In the order of InputType.
constexpr auto kNames = std::to_array<std::string_view>(
    {"text",   "search", "tel",      "url",   "password", "email",
     "number", "date",   "month",    "week",  "time",     "datetime-local",
     "range",  "color",  "checkbox", "radio", "file",     "hidden",
     "submit", "image",  "reset",    "button"});

constexpr int kEpochYear = 1970;
constexpr int kMonthsInYear = 12;
// Simplified: years have four digits.
constexpr double kEndOfYear9999 = 253402300800000;

// The numbers of a text whose shape is `pattern`, in which 9 stands for a digit.
std::optional<std::array<int, 3>> Match(std::string_view text, std::string_view pattern) {
  if (text.size() != pattern.size()) return std::nullopt;
  std::array<int, 3> numbers = {};
  size_t field = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (pattern[i] != '9') {
      if (text[i] != pattern[i]) return std::nullopt;
      field += pattern[i - 1] == '9';
    } else if (absl::ascii_isdigit(text[i])) {
      numbers[field] = numbers[field] * 10 + (text[i] - '0');
    } else {
      return std::nullopt;
    }
  }
  return numbers;
}

double MillisecondsOf(chrono::sys_days day) {
  return static_cast<double>(chrono::milliseconds(day.time_since_epoch()).count());
}

std::optional<double> ParseDate(std::string_view text) {
  const auto numbers = Match(text, "9999-99-99");
  if (!numbers) return std::nullopt;
  const auto [year, month, day] = *numbers;
  const chrono::year_month_day date = chrono::year(year) / month / day;
  return date.ok() && year > 0 ? std::optional(MillisecondsOf(date)) : std::nullopt;
}

std::optional<double> ParseMonth(std::string_view text) {
  const auto numbers = Match(text, "9999-99");
  if (!numbers || !ParseDate(base::StrCat(text, "-01"))) return std::nullopt;
  return ((*numbers)[0] - kEpochYear) * kMonthsInYear + (*numbers)[1] - 1;
}

// A week belongs to the year of its Thursday.
std::optional<double> ParseWeek(std::string_view text) {
  const auto numbers = Match(text, "9999-W99");
  if (!numbers) return std::nullopt;
  const chrono::year year((*numbers)[0]);
  const chrono::sys_days thursday = chrono::sys_days(year / chrono::January / chrono::Thursday[1]) +
                                    chrono::weeks((*numbers)[1] - 1);
  if (chrono::year_month_day(thursday).year() != year) return std::nullopt;
  return MillisecondsOf(thursday - (chrono::Thursday - chrono::Monday));
}

std::optional<double> ParseTime(std::string_view text) {
  const size_t dot = std::min(text.find('.'), text.size());
  const std::string_view fraction = text.substr(dot);
  auto numbers = Match(text.substr(0, dot), "99:99:99");
  if (!numbers) numbers = Match(text, "99:99");
  const std::optional<double> part = fraction.empty() ? 0 : ParseNumber(fraction);
  if (!numbers || !part || *part >= 1) return std::nullopt;
  const auto [hour, minute, second] = *numbers;
  if (hour >= 24 || minute >= 60 || second >= 60) return std::nullopt;
  return std::round((hour * 3600 + minute * 60 + second + *part) * 1000);
}

std::optional<double> ParseDateTime(std::string_view text) {
  const size_t gap = text.find_first_of("T ");
  if (gap == std::string_view::npos) return std::nullopt;
  const std::optional<double> date = ParseDate(text.substr(0, gap));
  const std::optional<double> time = ParseTime(text.substr(gap + 1));
  return date && time ? std::optional(*date + *time) : std::nullopt;
}

std::string FormatDate(chrono::year_month_day date) {
  return absl::StrFormat("%04d-%02d-%02d", int(date.year()), unsigned(date.month()),
                         unsigned(date.day()));
}

std::string FormatWeek(chrono::sys_days day) {
  const chrono::sys_days thursday = day - (chrono::weekday(day) - chrono::Monday) + chrono::days(3);
  const chrono::year year = chrono::year_month_day(thursday).year();
  const auto week = chrono::floor<chrono::weeks>(thursday - chrono::sys_days(year / 1 / 1));
  return absl::StrFormat("%04d-W%02d", int(year), week.count() + 1);
}

std::string FormatTime(chrono::milliseconds since_midnight) {
  const chrono::hh_mm_ss time(since_midnight);
  std::string text = absl::StrFormat("%02d:%02d", time.hours().count(), time.minutes().count());
  const auto milliseconds = time.subseconds().count();
  if (time.seconds().count() || milliseconds) {
    absl::StrAppendFormat(&text, ":%02d", time.seconds().count());
  }
  if (milliseconds) absl::StrAppendFormat(&text, ".%03d", milliseconds);
  return text;
}

bool IsSimpleColor(std::string_view text) {
  return text.size() == std::string_view("#rrggbb").size() && text.front() == '#' &&
         std::ranges::all_of(text.substr(1), absl::ascii_isxdigit);
}

}  // namespace

InputType ParseInputType(std::string_view name) {
  const auto* found = std::ranges::find_if(
      kNames, [&](std::string_view each) { return base::EqualsIgnoreCase(each, name); });
  return found == kNames.end() ? InputType::kText : static_cast<InputType>(found - kNames.begin());
}

std::string_view NameOf(InputType type) { return kNames[static_cast<size_t>(type)]; }

std::string Sanitize(InputType type, std::string_view text) {
  if (type == InputType::kColor) return IsSimpleColor(text) ? base::ToLower(text) : "#000000";
  if (IsNumeric(type)) {
    const std::optional<double> number = ToNumber(type, text);
    if (!number) return "";
    return type == InputType::kDateTimeLocal ? FromNumber(type, *number) : std::string(text);
  }
  std::string line(type == InputType::kUrl || type == InputType::kEmail ? base::Trim(text) : text);
  std::erase_if(line, [](char c) { return c == '\n' || c == '\r'; });
  return line;
}

std::optional<double> ParseNumber(std::string_view text) {
  if (text.empty() || !absl::ascii_isdigit(text.back())) return std::nullopt;
  double number = 0;
  const std::from_chars_result result = std::from_chars(text.begin(), text.end(), number);
  if (result.ec != std::errc() || result.ptr != text.end()) return std::nullopt;
  return number;
}

// Fifteen digits hide the error of binary fractions, so that three steps of 0.1 give 0.3.
std::string FormatNumber(double number) { return absl::StrFormat("%.15g", number + 0.0); }

std::optional<double> ToNumber(InputType type, std::string_view text) {
  switch (type) {
    case InputType::kNumber:
    case InputType::kRange:
      return ParseNumber(text);
    case InputType::kDate:
      return ParseDate(text);
    case InputType::kMonth:
      return ParseMonth(text);
    case InputType::kWeek:
      return ParseWeek(text);
    case InputType::kTime:
      return ParseTime(text);
    case InputType::kDateTimeLocal:
      return ParseDateTime(text);
    default:
      return std::nullopt;
  }
}

std::string FromNumber(InputType type, double number) {
  if (!std::isfinite(number)) return "";
  if (type == InputType::kNumber || type == InputType::kRange) return FormatNumber(number);
  if (type == InputType::kMonth) {
    const double years = std::floor(number / kMonthsInYear);
    return absl::StrFormat("%04.0f-%02.0f", kEpochYear + years,
                           std::floor(number) - years * kMonthsInYear + 1);
  }
  if (std::abs(number) >= kEndOfYear9999) return "";
  const chrono::sys_time<chrono::milliseconds> moment(chrono::milliseconds(std::llround(number)));
  const chrono::sys_days day = chrono::floor<chrono::days>(moment);
  if (type == InputType::kDate) return FormatDate(day);
  if (type == InputType::kWeek) return FormatWeek(day);
  if (type == InputType::kTime) return FormatTime(moment - day);
  return base::StrCat(FormatDate(day), "T", FormatTime(moment - day));
}

}  // namespace forms
