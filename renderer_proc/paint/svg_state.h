#pragma once

#include <optional>

#include "renderer_proc/css/computed_style.h"
#include "renderer_proc/dom/element.h"
#include "renderer_proc/paint/display_item.h"

namespace paint {

// What an SVG element passes on to its children.
struct SvgState {
  // `fill` or `stroke`.
  struct Ink {
    std::optional<Color> color;
    // A gradient.
    const dom::Element* server = nullptr;
    float opacity = 1;
  };

  // Applies the element's style and transform. Returns false if it is not displayed.
  bool Enter(const dom::Element& element);
  // The part of that which an outermost <svg> needs, as its box has the rest.
  void ReadPresentation(const dom::Element& element);

  // For a shape with these bounds. Nothing if it is not to be drawn.
  std::optional<Brush> BrushOf(const Ink& ink, const Rect& bounds) const;
  // How much `transform` enlarges, taken over all directions.
  float Scale() const;

  Matrix transform;
  Point viewport_size;
  const css::ComputedStyle* style = nullptr;
  Ink fill;
  Ink stroke;
  Stroke pen = {.miter_limit = 4};
  css::FillRule fill_rule = css::FillRule::kNonzero;
  css::TextAnchor text_anchor = css::TextAnchor::kStart;
  css::DominantBaseline baseline = css::DominantBaseline::kAuto;
  float font_size = 16;
  // Simplified: a group's opacity is applied to each of its shapes.
  float opacity = 1;
  // Simplified: the innermost <clipPath> alone, and only for shapes.
  Path clip;
  // Inside a <use>, whose style counts and not that of the place where the shapes are defined. So
  // their properties are read from their attributes.
  bool is_used = false;
  int depth = 0;
};

}  // namespace paint
