#pragma once

#include <string_view>

#include "renderer_proc/dom/document.h"

namespace html {

// Fills an empty document from UTF-8. Text that is not well formed gives a <parsererror> element.
//
// Simplified: that element is then the root. Chromium puts it inside what it could parse.
void ParseXml(std::string_view source, dom::Document& document);

}  // namespace html
