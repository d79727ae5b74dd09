#include "renderer_proc/layout/caret.h"

#include "renderer_proc/layout/paragraph.h"

namespace layout {
namespace {

const Box* InnerBlock(const Box& control) {
  const bool is_editable = control.role == Role::kTextField || control.role == Role::kTextArea;
  return is_editable && !control.children.empty() && control.children[0]->paragraph
             ? control.children[0]
             : nullptr;
}

Point TextOrigin(const Box& control, const Box& inner) {
  return OriginOf(inner.rect) - inner.scroll_offset() - control.scroll_offset();
}

LayoutUnit XOf(const Paragraph& paragraph, const Fragment& fragment, uint32_t offset) {
  const LayoutUnit along = offset >= fragment.end
                               ? fragment.rect.width
                               : LayoutUnit::Nearest(paragraph.WidthOf(fragment.begin, offset));
  return fragment.is_rtl ? fragment.rect.right() - along : fragment.rect.x + along;
}

}  // namespace

std::optional<Rect> CaretRect(const Box& control, size_t offset) {
  const Box* inner = InnerBlock(control);
  if (!inner || inner->fragments().empty()) return std::nullopt;
  const Fragment* holder = &inner->fragments()[0];
  for (const Fragment& fragment : inner->fragments()) {
    if (fragment.begin <= offset) holder = &fragment;
  }
  const LayoutUnit x = XOf(*inner->paragraph, *holder, offset);
  return Moved({x, holder->rect.y, 0, holder->rect.height}, TextOrigin(control, *inner));
}

CaretScroll ScrollToCaret(Box& control, size_t offset) {
  const std::optional caret = CaretRect(control, offset);
  if (!caret) return {};
  Box& scroller = control.scroller ? control : *control.children[0];
  if (!scroller.scroller) return {};
  const Rect view = control.content_box();
  const auto needed = [](LayoutUnit before, LayoutUnit after) {
    return before < 0 ? before : Max(after, 0);
  };
  Point by = {needed(caret->x - view.x, caret->x - view.right())};
  if (control.scroller) by.y = needed(caret->y - view.y, caret->bottom() - view.bottom());
  return {&scroller, scroller.scroll_offset() + by};
}

}  // namespace layout
