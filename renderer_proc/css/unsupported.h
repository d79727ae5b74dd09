#pragma once

#include <string_view>

namespace css {

// Notes in the trace, once, that the page uses CSS that browsersim skips. `kind` is "CSS property",
// "CSS value", "CSS selector" or "CSS rule".
void MarkUnsupported(std::string_view kind, std::string_view what);

}  // namespace css
