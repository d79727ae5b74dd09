#pragma once

#include <optional>
#include <string_view>

namespace script {

// As `new RegExp(pattern, 'u').test(text)`, without running any script. Nothing if the pattern is
// bad.
std::optional<bool> MatchesRegExp(std::string_view pattern, std::string_view text);

}  // namespace script
