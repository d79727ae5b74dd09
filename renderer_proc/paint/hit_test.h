#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "renderer_proc/paint/geometry.h"

namespace dom {
class Document;
class Element;
}  // namespace dom

namespace paint {

struct PaintStep;

// The topmost element at a point of the viewport, or null outside it. Brings layout up to date.
dom::Element* HitTest(dom::Document& document, float x, float y);

// All the elements there, topmost first. `forced_by` is as for layout::LayoutTree::Update.
std::vector<dom::Element*> ElementsAt(dom::Document& document, Point point,
                                      std::string_view forced_by = {});

// Where the step takes the pointer, in its space. Nothing if the pointer passes through it.
std::optional<RoundedRect> HitShapeOf(const PaintStep& step);

}  // namespace paint
