#pragma once

#include "renderer_proc/paint/backgrounds.h"
#include "renderer_proc/paint/paint_order.h"

namespace paint {

// Text or a picture that some step painted, for the paint timing metrics.
struct PaintedContent {
  // For text, the element of the block that has the lines.
  dom::Element* element = nullptr;
  Rect rect;
  Placement placement;
  // Chromium: an image counts as no larger than its own pixels, and a canvas or SVG not at all.
  float most_area = 0;
};

struct Painting {
  DisplayList list;
  std::vector<PaintedContent> content;
};

// Turns the steps into display items.
Painting PaintSteps(const std::vector<PaintStep>& steps, ImageFinder find_image);

}  // namespace paint
