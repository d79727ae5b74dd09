#pragma once

#include <optional>
#include <string_view>

#include "renderer_proc/dom/element.h"

namespace dom {

// A place in a tree, such as insertAdjacentHTML's first argument names.
struct InsertionPoint {
  Node* parent;  // Null for a place beside an element that has no parent.
  Node* before;
};

// Throws a SyntaxError unless `where` is "beforebegin", "afterbegin", "beforeend" or "afterend".
InsertionPoint FindAdjacent(Element& element, std::string_view where);

}  // namespace dom
