#include "renderer_proc/layout/box_style.h"

namespace layout {
namespace {

using css::Display;
using css::Overflow;

bool IsScrollable(Overflow overflow) {
  return overflow != Overflow::kVisible && overflow != Overflow::kClip;
}

// CSS Overflow, "viewport propagation": the viewport takes the root's, or failing that the body's.
bool GivesOverflowToViewport(const Box& box) {
  return box.role == Role::kRoot ||
         (box.role == Role::kBody && box.parent->style->overflow_x() == Overflow::kVisible &&
          box.parent->style->overflow_y() == Overflow::kVisible);
}

Overflow UsedOverflow(const Box& box, Overflow overflow) {
  if (overflow == Overflow::kVisible || GivesOverflowToViewport(box)) return Overflow::kVisible;
  switch (box.kind) {
    case BoxKind::kBlock:
    case BoxKind::kFlex:
    case BoxKind::kGrid:
      return box.role == Role::kTextField || box.role == Role::kDropDown ? Overflow::kClip
                                                                         : overflow;
    case BoxKind::kTable:
    case BoxKind::kReplaced:
      return Overflow::kClip;
    default:
      return Overflow::kVisible;
  }
}

bool IsFormattingRoot(const Box& box) {
  const css::ComputedStyle& style = *box.style;
  const bool is_plain = style.display() == Display::kBlock || style.display() == Display::kListItem;
  return box.kind != BoxKind::kBlock || !is_plain || !box.is_in_flow() || Scrolls(box) ||
         (box.role != Role::kNone && box.role != Role::kBody) ||
         box.parent->kind == BoxKind::kFlex || box.parent->kind == BoxKind::kGrid ||
         style.align_content() != css::Align::kNormal;
}

}  // namespace

BoxKind KindFor(Display display) {
  switch (display) {
    case Display::kInline:
      return BoxKind::kInline;
    case Display::kFlex:
    case Display::kInlineFlex:
      return BoxKind::kFlex;
    case Display::kGrid:
    case Display::kInlineGrid:
      return BoxKind::kGrid;
    case Display::kTable:
    case Display::kInlineTable:
      return BoxKind::kTable;
    case Display::kTableRowGroup:
    case Display::kTableHeaderGroup:
    case Display::kTableFooterGroup:
      return BoxKind::kTableSection;
    case Display::kTableRow:
      return BoxKind::kTableRow;
    case Display::kTableColumn:
    case Display::kTableColumnGroup:
      return BoxKind::kTableColumn;
    default:
      return BoxKind::kBlock;
  }
}

Edges BorderOf(const css::ComputedStyle& style) {
  const css::Edges<float> widths = style.border_widths();
  if (widths == css::Edges<float>()) return {};
  return {LayoutUnit::Truncate(widths.top), LayoutUnit::Truncate(widths.right),
          LayoutUnit::Truncate(widths.bottom), LayoutUnit::Truncate(widths.left)};
}

void ApplyStyle(Box& box) {
  if (box.kind > BoxKind::kInline) {
    box.is_inline_level = true;
    return;
  }
  const css::ComputedStyle& style = *box.style;
  box.is_inline_level = style.is_inline_level();
  box.is_out_of_flow = style.is_out_of_flow();
  box.is_floating = style.floating() != css::Float::kNone && !box.is_out_of_flow &&
                    box.parent->kind != BoxKind::kFlex && box.parent->kind != BoxKind::kGrid;
  box.is_positioned = style.position() != css::Position::kStatic;
  box.has_transform = box.has_rect() && style.HasTransform();
  box.contains_fixed = box.has_rect() && (box.has_transform || style.animating().transform ||
                                          style.WillChange("transform") ||
                                          (!style.filter().empty() && box.role != Role::kRoot));
  box.overflow_x = UsedOverflow(box, style.overflow_x());
  box.overflow_y = UsedOverflow(box, style.overflow_y());
  box.is_formatting_root = IsFormattingRoot(box);

  // A table settles collapsed borders, and its rows and columns have none.
  if (box.kind == BoxKind::kTable) {
    box.collapses_borders = style.border_collapse() == css::BorderCollapse::kCollapse;
  }
  const bool is_table_part = box.kind > BoxKind::kTable && box.kind < BoxKind::kReplaced;
  if (!box.collapses_borders && !is_table_part) box.border = BorderOf(style);
}

bool Scrolls(const Box& box) {
  return IsScrollable(box.overflow_x) || IsScrollable(box.overflow_y);
}

css::StylePtr AnonymousStyle(const css::StylePtr& parent, Display display) {
  // Siblings and cousins ask for the same one in turn.
  thread_local css::StylePtr last_parent;
  thread_local css::StylePtr last;
  if (parent != last_parent || last->display() != display) {
    css::ComputedStyle style = css::ComputedStyle::InheritFrom(*parent);
    style.set_display(display);
    style.set_text_decorations(parent->text_decorations());
    last_parent = parent;
    last = std::make_shared<const css::ComputedStyle>(style);
  }
  return last;
}

bool InheritedValuesDiffer(const css::ComputedStyle& a, const css::ComputedStyle& b) {
  const auto differ = [](const auto& first, const auto& second) {
    return &first != &second && !(first == second);
  };
  return differ(a.font_group(), b.font_group()) || differ(a.text_group(), b.text_group()) ||
         differ(a.rare_inherited_group(), b.rare_inherited_group()) ||
         differ(a.text_decorations(), b.text_decorations());
}

}  // namespace layout
