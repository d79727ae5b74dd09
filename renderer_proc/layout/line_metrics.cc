#include "renderer_proc/layout/line_metrics.h"

#include "renderer_proc/layout/sizer.h"

namespace layout {
namespace {

// Chromium's proportions for list markers.
constexpr int kOutsideBulletGap = 8;
constexpr double kTriangleEms = 0.66;
constexpr double kTriangleGapEms = 0.4;

}  // namespace

LayoutUnit LineHeightOf(const css::ComputedStyle& style) {
  const css::LineHeight& height = style.line_height();
  switch (height.kind) {
    case css::LineHeight::Kind::kNormal:
      return FontOf(style).metrics().line_spacing;
    case css::LineHeight::Kind::kNumber:
      return LayoutUnit::Truncate(static_cast<float>(LayoutUnit::Nearest(style.font_size()).px()) *
                                  (height.value * 100) / 100);
    default:
      return LayoutUnit::Nearest(height.value);
  }
}

Extent WithLeading(const text::FontMetrics& metrics, LayoutUnit line_height) {
  const LayoutUnit half_leading = (line_height - (metrics.ascent + metrics.descent)) / 2;
  const LayoutUnit ascent = metrics.ascent + half_leading.Floor();
  return {ascent, line_height - ascent};
}

Extent StrutOf(const css::ComputedStyle& style) {
  return WithLeading(FontOf(style).metrics(), LineHeightOf(style));
}

Extent AtomicExtent(const Box& box) {
  std::optional<LayoutUnit> baseline = box.outcome.last_baseline;
  if (box.kind == BoxKind::kBlock && box.is_scroll_container() && box.role != Role::kButton) {
    baseline.reset();
  }
  if (box.role == Role::kButton && !baseline) baseline = box.content_box().bottom();
  const LayoutUnit height = box.rect.height + box.margin.vertical();
  const LayoutUnit ascent = baseline ? box.margin.top + *baseline : height;
  return {ascent, height - ascent};
}

LayoutUnit BaselineShift(const css::ComputedStyle& style, const Extent& extent,
                         const css::ComputedStyle& parent) {
  const css::VerticalAlign& align = style.vertical_align();
  switch (align.keyword) {
    case css::VerticalAlignKeyword::kSub:
      return LayoutUnit::Nearest(parent.font_size()) / 5 + 1;
    case css::VerticalAlignKeyword::kSuper:
      return -(LayoutUnit::Nearest(parent.font_size()) / 3 + 1);
    case css::VerticalAlignKeyword::kTextTop:
      return extent.ascent - FontOf(parent).metrics().ascent;
    case css::VerticalAlignKeyword::kTextBottom:
      return LayoutUnit(FontOf(parent).metrics().descent) - extent.descent;
    case css::VerticalAlignKeyword::kMiddle:
      return (extent.ascent - extent.descent) / 2 -
             LayoutUnit::Nearest(FontOf(parent).metrics().x_height / 2);
    default:
      return -Resolve(align.shift, align.shift.has_percent() ? LineHeightOf(style) : 0);
  }
}

BulletGeometry BulletOf(const Box& bullet) {
  const css::ComputedStyle& style = *bullet.style;
  const int ascent = FontOf(style).metrics().ascent;
  const bool is_outside = bullet.parent->role == Role::kOutsideMarker;
  const int offset = ascent * 2 / 3;
  if (style.list_style_type().style >= css::CounterStyle::kDisclosureOpen) {
    const LayoutUnit size = LayoutUnit::Truncate(style.font_size() * kTriangleEms);
    return {size + (is_outside ? kOutsideBulletGap
                               : LayoutUnit::Truncate(style.font_size() * kTriangleGapEms)),
            {0, -size, size, size}};
  }
  const int size = (offset + 1) / 2;
  const LayoutUnit top = 3 * (ascent - offset) / 2 - ascent;
  if (is_outside) return {offset + kOutsideBulletGap, {1, top, size, size}};
  return {LayoutUnit::Truncate(style.font_size()) + (size + 1), {0, top, size, size}};
}

}  // namespace layout
