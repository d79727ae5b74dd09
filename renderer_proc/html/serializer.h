#pragma once

#include <string>

#include "renderer_proc/dom/node.h"

namespace html {

// HTML's "fragment serialization algorithm", without the node itself or with it.
std::string SerializeChildren(const dom::Node& node);
std::string Serialize(const dom::Node& node);

}  // namespace html
