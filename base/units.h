#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/time.h"

// Quantities and names as people write them.
namespace base {

// "250ms", "1.5s", "1h30m". Nothing for a negative or absurdly long one.
std::optional<Duration> ParseDuration(std::string_view text);
std::string FormatDuration(Duration duration);

// "256MiB", "1.5MB", "100B", in bytes.
std::optional<int64_t> ParseSize(std::string_view text);

// "; did you mean X?" if one of `names` is near to `mistyped`, and otherwise nothing.
std::string SuggestNearest(std::string_view mistyped, std::span<const std::string> names);

}  // namespace base
