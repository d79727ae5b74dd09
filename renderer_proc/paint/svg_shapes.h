#pragma once

#include <optional>

#include "renderer_proc/dom/element.h"
#include "renderer_proc/paint/display_item.h"

// What SVG's elements mean, one at a time.
namespace paint {

// An attribute as a number. A percentage is of `whole`, and other units count as pixels.
float SvgLength(const dom::Element& element, dom::Atom name, float whole, float absent = 0);

// The outline of a basic shape or a <path>, or else an empty one.
Path SvgOutline(const dom::Element& element, Point viewport_size);

// How `viewBox` and `preserveAspectRatio` fit the element's content into `viewport`. Sets
// `inner_size` to what percentages inside refer to.
Matrix SvgViewBox(const dom::Element& element, const Rect& viewport, Point& inner_size);

// The element that "#id" or "url(#id)" names, or null.
dom::Element* SvgReference(const dom::Element& from, std::string_view text);

// The element that its `href` or `xlink:href` names, or null.
dom::Element* SvgHref(const dom::Element& element);

// A <linearGradient> or a <radialGradient>, for a shape with these bounds.
std::optional<Gradient> SvgGradient(const dom::Element& element, const Rect& bounds,
                                    Point viewport_size);

}  // namespace paint
