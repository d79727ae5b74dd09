#pragma once

#include <string_view>
#include <vector>

namespace text {

// For each byte of the text, and for its end: whether a line may start there, as Chromium finds
// it. A line never starts with a space; the place to break is after the last of them.
std::vector<bool> FindLineBreaks(std::string_view text, bool is_chinese);

}  // namespace text
