#pragma once

#include "renderer_proc/dom/node.h"

namespace dom {

// DOM's "clone a node". A document's copy is its own document.
Node& CloneTree(const Node& node, Document& document, bool deep);

}  // namespace dom
