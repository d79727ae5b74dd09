#pragma once

#include <vector>

#include "renderer_proc/layout/box.h"
#include "renderer_proc/paint/layer_tree.h"

namespace paint {

// One part of a box that is painted in one go.
struct PaintStep {
  enum class Kind : uint8_t {
    // The background of the whole page. `box` is the viewport.
    kCanvas,
    // What dims the page behind a modal dialog.
    kBackdrop,
    // Shadows, background and border.
    kDecorations,
    kCollapsedBorders,
    // A picture, or what a form control draws that is not text.
    kContent,
    // Text, a bullet or a piece of an inline box. `box` has the lines.
    kFragment,
    // Of the fragment if there is one, or else of the box.
    kOutline,
    kCaret,
  };

  Kind kind = Kind::kDecorations;
  const layout::Box* box = nullptr;
  const layout::Fragment* fragment = nullptr;
  // Where the corner of `box` is, in the placement's space.
  Point origin;
  Placement placement;
  // The space that a wheel over it would scroll first.
  uint32_t scrolls = 0;

  // The box whose style says how it looks.
  const layout::Box& subject() const { return fragment ? *fragment->box : *box; }
};

// What a page shows in some area, back to front. Paint goes through it forwards, and hit testing
// backwards, so the two cannot disagree. It is good until layout next changes.
struct PaintOrder {
  std::vector<PaintStep> steps;
  // Has the spaces, clips and groups that the steps name, and no layers yet.
  LayerTree tree;
};

// Leaves out what cannot show in `area` of the viewport, even after the compositor has scrolled by
// `scroll_margin` pixels either way.
PaintOrder FindPaintOrder(const layout::Box& viewport, const Rect& area, float scroll_margin);

}  // namespace paint
