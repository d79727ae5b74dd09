#pragma once

#include "renderer_proc/layout/box.h"
#include "renderer_proc/text/font.h"

// How far things reach above and below their baseline, and where `vertical-align` puts that.
namespace layout {

struct Extent {
  LayoutUnit ascent = -LayoutUnit::Max();
  LayoutUnit descent = -LayoutUnit::Max();

  bool empty() const { return ascent == -LayoutUnit::Max(); }
  LayoutUnit height() const { return empty() ? 0 : ascent + descent; }
  // `other`'s baseline is `shift` below this one's.
  void Include(const Extent& other, LayoutUnit shift = {}) {
    if (other.empty()) return;
    ascent = Max(ascent, other.ascent - shift);
    descent = Max(descent, other.descent + shift);
  }
};

LayoutUnit LineHeightOf(const css::ComputedStyle& style);

// A font's ascent and descent, with the leading shared between them.
Extent WithLeading(const text::FontMetrics& metrics, LayoutUnit line_height);
Extent StrutOf(const css::ComputedStyle& style);

// Of the margin box of an inline-block or an image.
Extent AtomicExtent(const Box& box);

// How far below its parent's baseline a box's goes. Not for `top` and `bottom`.
LayoutUnit BaselineShift(const css::ComputedStyle& style, const Extent& extent,
                         const css::ComputedStyle& parent);

// A list item's bullet: the room that it takes, and its shape from the start of the baseline.
struct BulletGeometry {
  LayoutUnit advance;
  Rect shape;
};
BulletGeometry BulletOf(const Box& bullet);

}  // namespace layout
