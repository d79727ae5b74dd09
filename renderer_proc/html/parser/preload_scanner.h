#pragma once

#include <span>

#include "renderer_proc/html/parser/token.h"

namespace html {

// Starts to fetch the scripts, style sheets and images that the parser will come to, so that they
// do not load one after another as it waits for each script.
void ScanForPreloads(dom::Window& window, std::span<const Token> tokens);

}  // namespace html
