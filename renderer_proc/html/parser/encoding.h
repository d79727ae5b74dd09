#pragma once

#include <string>
#include <string_view>

namespace html {

// HTML's "encoding sniffing algorithm": a byte order mark, then the response's charset, then a
// <meta> near the start.
//
// Simplified: a page that says nothing is UTF-8, where Chromium guesses.
std::string SniffEncoding(std::string_view bytes, std::string_view response_charset);

}  // namespace html
