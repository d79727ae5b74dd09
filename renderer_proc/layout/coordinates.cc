#include "renderer_proc/layout/coordinates.h"

#include <optional>
#include <ranges>

#include "absl/strings/ascii.h"
#include "renderer_proc/layout/overflow.h"
#include "renderer_proc/layout/paragraph.h"
#include "renderer_proc/layout/sizer.h"

namespace layout {
namespace {

bool IsSticky(const Box& box) {
  return box.is_positioned && box.has_rect() && box.style->position() == css::Position::kSticky;
}

// A stretch of one axis.
struct Range {
  LayoutUnit start;
  LayoutUnit end;
};

// How far `box` must move to keep its insets from the `view`, without leaving `limit`.
LayoutUnit Stick(const css::Length& start_inset, const css::Length& end_inset, Range box,
                 Range view, Range limit) {
  const LayoutUnit size = view.end - view.start;
  LayoutUnit shift;
  if (!end_inset.is_auto()) {
    shift = Min(0, Max(view.end - Resolve(end_inset, size) - box.end, limit.start - box.start));
  }
  if (!start_inset.is_auto()) {
    const LayoutUnit wanted = view.start + Resolve(start_inset, size) - box.start;
    if (wanted > shift) shift = Min(wanted, Max(0, limit.end - box.end));
  }
  return shift;
}

Point StickWithin(const css::ComputedStyle& style, const Rect& rect, const Rect& view, Rect limit) {
  limit = Inset(limit, MarginOf(style, limit.width));
  return {Stick(style.left(), style.right(), {rect.x, rect.right()}, {view.x, view.right()},
                {limit.x, limit.right()}),
          Stick(style.top(), style.bottom(), {rect.y, rect.bottom()}, {view.y, view.bottom()},
                {limit.y, limit.bottom()})};
}

// Where a byte of a text box's text is in its paragraph, once white space has collapsed.
uint32_t OffsetInParagraph(const Box& box, const Paragraph& paragraph, size_t offset) {
  uint32_t at = std::ranges::find(paragraph.items, &box, &InlineItem::box)->begin;
  for (const char byte : box.text().substr(0, offset)) {
    if (at < paragraph.text.size() &&
        (!absl::ascii_isspace(byte) || absl::ascii_isspace(paragraph.text[at])))
      ++at;
  }
  return at;
}

}  // namespace

Matrix TransformOf(const Box& box) {
  if (!box.has_transform) return {};
  return box.style->TransformMatrix(static_cast<float>(box.rect.width.px()),
                                    static_cast<float>(box.rect.height.px()));
}

// CSS Positioned Layout, "sticky positioning". It works down from the nearest scroller, as each
// sticky box on the way moves those inside it.
Point StickyOffset(const Box& box) {
  if (!IsSticky(box)) return {};
  std::vector<const Box*> path = {&box};
  const Box* scroller = box.container();
  for (; !scroller->is_scroll_container(); scroller = scroller->container()) {
    if (scroller->is_fixed_to_viewport()) return {};
    path.push_back(scroller);
  }
  const Rect view = Moved(scroller->content_box(), scroller->scroll_offset());
  // Finding how far the scroller's content reaches is slow, and seldom needed.
  std::optional<Rect> limit;
  Point origin;
  Point offset;
  for (const Box* each : path | std::views::reverse) {
    offset = {};
    if (IsSticky(*each)) {
      if (!limit) limit = Inset(OverflowOf(*scroller).scrollable, scroller->padding);
      offset = StickWithin(*each->style, Moved(each->rect, origin), view, *limit);
    }
    origin += OriginOf(each->rect) + offset;
    // The parts of a table stay within the table.
    const bool is_table_part =
        each->kind == BoxKind::kTableRow || each->kind == BoxKind::kTableSection;
    if (!is_table_part && !each->is_wrapper) limit = Moved(each->content_box(), origin);
  }
  return offset;
}

Matrix ToContainer(const Box& box) {
  const Box* container = box.container();
  if (!container) return {};
  Point offset = box.has_rect() ? OriginOf(box.rect) + StickyOffset(box) : Point();
  if (container->scroller && !box.is_fixed_to_viewport())
    offset = offset - container->scroll_offset();
  const Matrix translation = Matrix::Translation(offset.x.px(), offset.y.px());
  return box.has_transform ? translation * TransformOf(box) : translation;
}

Matrix ToViewport(const Box& box) {
  Matrix matrix;
  for (const Box* each = &box; each; each = each->container()) matrix = ToContainer(*each) * matrix;
  return matrix;
}

std::vector<Rect> LocalRects(const Box& box) {
  if (box.has_rect()) return {box.border_box()};
  std::vector<Rect> rects;
  const std::span<const Fragment> fragments = box.container()->fragments();
  for (uint32_t i = box.first_fragment; i < fragments.size(); i = fragments[i].next) {
    rects.push_back(fragments[i].rect);
  }
  return rects;
}

std::vector<Rect> LocalRectsOfText(const Box& box, size_t begin, size_t end) {
  if (box.first_fragment == kNoFragment) return {};
  const Paragraph& paragraph = *box.container()->paragraph;
  const uint32_t first = OffsetInParagraph(box, paragraph, begin);
  const uint32_t last = OffsetInParagraph(box, paragraph, end);
  std::vector<Rect> rects;
  for (uint32_t i = box.first_fragment; i != kNoFragment; i = paragraph.fragments[i].next) {
    const Fragment& fragment = paragraph.fragments[i];
    const uint32_t from = std::max(first, fragment.begin);
    const uint32_t to = std::min(last, fragment.end);
    if (from > to || (from == to && first != last)) continue;
    const Rect& whole = fragment.rect;
    const LayoutUnit start = LayoutUnit::Truncate(paragraph.WidthOf(fragment.begin, from));
    const LayoutUnit stop =
        to == fragment.end ? whole.width : LayoutUnit::Ceil(paragraph.WidthOf(fragment.begin, to));
    rects.push_back({fragment.is_rtl ? whole.right() - stop : whole.x + start, whole.y,
                     first == last ? 0 : stop - start, whole.height});
  }
  return rects;
}

Rect LocalBounds(const Box& box) {
  if (box.has_rect()) return box.border_box();
  Rect bounds;
  for (const Rect& rect : LocalRects(box)) bounds = bounds.empty() ? rect : bounds.Unite(rect);
  return bounds;
}

RectF ViewportBounds(const Box& box) {
  return MapRect(ToViewport(box), ToPixels(LocalBounds(box)));
}

}  // namespace layout
