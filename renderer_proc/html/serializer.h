#pragma once

#include <string>

#include "renderer_proc/dom/node.h"

namespace html {

enum class Syntax { kHtml, kXml };

// HTML's "fragment serialization algorithm" or XML's, without the node itself or with it.
//
// Simplified: in XML, an attribute that has a namespace but no prefix loses its namespace.
std::string SerializeChildren(const dom::Node& node, Syntax syntax);
std::string Serialize(const dom::Node& node, Syntax syntax);

}  // namespace html
