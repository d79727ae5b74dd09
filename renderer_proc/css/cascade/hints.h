#pragma once

#include <string>

#include "renderer_proc/dom/element.h"

// HTML's and SVG's "presentational hints": attributes such as `width` and `fill` that stand for
// declarations, which any rule of the author's beats.
namespace css {

bool IsHintAttribute(const dom::Element& element, dom::Atom name);

// As the text of a declaration block. Empty for nearly every element.
std::string HintsOf(const dom::Element& element);

}  // namespace css
