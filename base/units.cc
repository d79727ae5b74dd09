#include "base/units.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/time/time.h"
#include "base/strings.h"

namespace base {
namespace {

// Sums of several such durations still fit a TimePoint.
constexpr absl::Duration kLongestDuration = absl::Hours(24 * 365 * 10);
constexpr double kLargestSize = 1e18;

struct SizeUnit {
  std::string_view name;
  double bytes;
};
constexpr std::array<SizeUnit, 7> kSizeUnits = {{{"B", 1},
                                                 {"kB", 1e3},
                                                 {"KiB", 0x1p10},
                                                 {"MB", 1e6},
                                                 {"MiB", 0x1p20},
                                                 {"GB", 1e9},
                                                 {"GiB", 0x1p30}}};

// Levenshtein's distance.
size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t i = 0; i < b.size(); ++i) {
      const size_t replaced = diagonal + (letter == b[i] ? 0 : 1);
      diagonal = row[i + 1];
      row[i + 1] = std::min({replaced, row[i] + 1, row[i + 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::optional<Duration> ParseDuration(std::string_view text) {
  absl::Duration duration;
  if (!absl::ParseDuration(ToAbsl(text), &duration)) return std::nullopt;
  if (duration < absl::ZeroDuration() || duration > kLongestDuration) return std::nullopt;
  return absl::ToChronoNanoseconds(duration);
}

std::string FormatDuration(Duration duration) {
  return absl::FormatDuration(absl::FromChrono(duration));
}

std::optional<int64_t> ParseSize(std::string_view text) {
  if (text == "0") return 0;
  const size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string_view unit_name = text.substr(digits);
  const auto* unit = std::ranges::find_if(kSizeUnits, [unit_name](const SizeUnit& unit) {
    // A small b would be bits.
    return unit_name.ends_with('B') && EqualsIgnoreCase(unit.name, unit_name);
  });
  double count = 0;
  if (unit == kSizeUnits.end() || !absl::SimpleAtod(ToAbsl(text.substr(0, digits)), &count) ||
      count * unit->bytes > kLargestSize) {
    return std::nullopt;
  }
  return std::llround(count * unit->bytes);
}

std::string SuggestNearest(std::string_view mistyped, std::span<const std::string> names) {
  const std::string typed = ToLower(mistyped);
  const std::string* nearest = nullptr;
  size_t least = std::max<size_t>(2, typed.size() / 3) + 1;
  for (const std::string& name : names) {
    const std::string lower = ToLower(name);
    // A part of a name, such as `rtt` for `network.rtt`, is as near as one slip.
    const bool is_part = typed.size() > 2 && (lower.starts_with(typed) || lower.ends_with(typed));
    const size_t distance = std::min(EditDistance(typed, lower), is_part ? 1 : SIZE_MAX);
    if (distance < least) {
      least = distance;
      nearest = &name;
    }
  }
  return nearest ? StrCat("; did you mean ", *nearest, "?") : "";
}

}  // namespace base
