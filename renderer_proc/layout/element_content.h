#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "renderer_proc/dom/atom.h"
#include "renderer_proc/layout/box.h"

// HTML's "Rendering" section, as far as a style sheet cannot say it: replaced elements, form
// controls and the spans of table cells.
namespace layout {

Role RoleOf(const dom::Element& element);
BoxKind KindOf(const dom::Element& element, Role role, css::Display display);

// Whether the box shows something other than its element's children.
bool HasOwnContent(const Box& box);
// What that is: for a control, a block with its text.
std::vector<Box*> NewOwnContent(Box& box);

// Reads natural sizes and spans from the element. Returns whether any has changed.
bool ReadElement(Box& box);

std::optional<int64_t> IntegerAttribute(const dom::Element& element, dom::Atom name);

}  // namespace layout
