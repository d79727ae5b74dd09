#pragma once

#include "renderer_proc/dom/element.h"

// HTML, "Focusable areas" and "Sequential focus navigation".
namespace input {

// Brings style up to date, since what is not rendered cannot have the focus.
bool IsFocusable(const dom::Element& element, std::string_view forced_by = {});
// Inside an `inert` element, or behind a modal dialog.
bool IsInert(const dom::Element& element);
bool IsLink(const dom::Element& element);

// element.tabIndex.
int TabIndexOf(const dom::Element& element);

// Where Tab goes from `start`, or from the document's edge if that is null. Null at the end.
dom::Element* NextInTabOrder(dom::Document& document, const dom::Node* start, bool backward);

}  // namespace input
