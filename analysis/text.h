#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "analysis/timeline.h"
#include "base/time.h"

// Words and figures for people.
namespace analysis {

// Makes a page's text safe for a terminal: control characters, bidirectional overrides and bytes
// that are not UTF-8 are spelled out, as `\x1b`. The result is one line.
std::string Printable(std::string_view text);

// The columns that printable text takes. A Chinese character takes two.
int Width(std::string_view text);

// Cuts printable text that is wider than `width`, and ends it with an ellipsis.
std::string Clip(std::string_view text, int width);

// "0.012 ms", "1.25 ms", "16.7 ms", "200 ms", "12.5 s".
std::string FormatDuration(base::Duration duration);

// "1 task", "12,000 tasks".
std::string Count(int64_t count, std::string_view noun);
std::string FormatNumber(int64_t number);

// "renderer main".
std::string FullName(const Thread& thread);

}  // namespace analysis
