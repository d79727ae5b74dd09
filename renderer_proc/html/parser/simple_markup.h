#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "renderer_proc/html/parser/token.h"

namespace html {

// A quick way through the markup that programs usually give to innerHTML: common elements, each
// closed in order. It gives what Gumbo would, without places in the source, or nothing as soon as
// any of HTML's rules for mending markup could apply.
std::optional<std::vector<Token>> TokenizeSimpleMarkup(std::string_view source,
                                                       const dom::QualifiedName& context);

}  // namespace html
