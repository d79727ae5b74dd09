#pragma once

#include <optional>
#include <string_view>

#include "renderer_proc/css/styles.h"
#include "renderer_proc/layout/box.h"

namespace script {
class Members;
}

namespace view {

// The element's box, or null, once style and layout are up to date. This is a forced layout, and
// the trace blames it on `member`.
layout::Box* ForceBox(const dom::Element& element, std::string_view member);

// The element that speaks for the viewport: the root, or in quirks mode the body.
dom::Element* ScrollingElement(dom::Document& document);

std::optional<css::UsedBox> UsedBoxOf(dom::Element& element, css::Pseudo pseudo);

// getBoundingClientRect, clientWidth and their kin.
void DeclareElementGeometry(script::Members& members);
// offsetWidth and its kin.
void DeclareOffsets(script::Members& members);

// Takes rectangles from the box's coordinates to the viewport's.
void AppendClientRects(const layout::Box& box, std::span<const layout::Rect> local,
                       std::vector<layout::RectF>& rects);

}  // namespace view
