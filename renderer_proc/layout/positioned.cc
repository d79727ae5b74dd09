#include "renderer_proc/layout/positioned.h"

#include "renderer_proc/layout/alignment.h"
#include "renderer_proc/layout/box_layout.h"
#include "renderer_proc/layout/flex.h"
#include "renderer_proc/layout/grid.h"
#include "renderer_proc/layout/sizer.h"

namespace layout {
namespace {

using css::Align;

// CSS Positioned Layout, the "inset-modified containing block" along one axis.
struct Span {
  LayoutUnit start;
  LayoutUnit size;
  // kStart, kCenter or kEnd, from the left or the top.
  Align align = Align::kStart;
  bool has_both_insets = false;
};

Span SpanFor(const css::Length& start_inset, const css::Length& end_inset, const Span& containing,
             const Span& static_position) {
  const LayoutUnit start = containing.start + Resolve(start_inset, containing.size);
  const LayoutUnit end = containing.start + containing.size - Resolve(end_inset, containing.size);
  if (!start_inset.is_auto() || !end_inset.is_auto()) {
    const bool has_both = !start_inset.is_auto() && !end_inset.is_auto();
    const Align align =
        has_both ? containing.align : (start_inset.is_auto() ? Align::kEnd : Align::kStart);
    return {start, end - start, align, has_both};
  }
  const Align align = static_position.align;
  const LayoutUnit at = static_position.start + AlignmentOffset(align, static_position.size);
  if (align == Align::kStart) return {at, end - at, align};
  if (align == Align::kEnd) return {start, at - start, align};
  const LayoutUnit half = Min(at - start, end - at);
  return {at - half, half * 2, align};
}

// Reduces any alignment to one of the three that a Span has.
Align Physical(Align align, bool is_flipped) {
  const LayoutUnit halves = AlignmentOffset(align, 2);
  if (halves == 1) return Align::kCenter;
  return (halves == 2) != is_flipped ? Align::kEnd : Align::kStart;
}

// The static position along each axis, in the container's coordinates.
std::pair<Span, Span> StaticPosition(const Box& box, const Box& container) {
  Rect rect = box.rare->static_position;
  const Box* holder = box.parent->has_rect() ? box.parent : box.parent->container();
  for (const Box* each = holder; each && each != &container; each = each->container()) {
    rect = Moved(rect, OriginOf(each->rect));
  }
  Align x = Physical(Align::kStart, holder->is_rtl());
  Align y = Align::kStart;
  if (holder->kind == BoxKind::kGrid) {
    x = Physical(JustifySelfOf(*box.style, *holder->style), holder->is_rtl());
    y = Physical(AlignSelfOf(*box.style, *holder->style), false);
  } else if (holder->kind == BoxKind::kFlex) {
    const FlexAxes axes(*holder);
    x = Physical(axes.MainAlignment(holder->style->justify_content()), axes.flips_main());
    y = Physical(axes.CrossAlignment(AlignSelfOf(*box.style, *holder->style)), axes.flips_cross());
    if (axes.is_column) std::swap(x, y);
  }
  return {{rect.x, rect.width, x}, {rect.y, rect.height, y}};
}

bool FillsSpan(const Span& span, Align self) {
  return span.has_both_insets && (self == Align::kAuto || Stretches(self));
}

void LayOutPositioned(Box& box, const Box& container) {
  const css::ComputedStyle& style = *box.style;
  const Rect containing = ContainingRect(box);
  const auto [static_x, static_y] = StaticPosition(box, container);
  const Span x =
      SpanFor(style.left(), style.right(),
              {containing.x, containing.width, Physical(style.justify_self(), container.is_rtl())},
              static_x);
  const Span y =
      SpanFor(style.top(), style.bottom(),
              {containing.y, containing.height, Physical(style.align_self(), false)}, static_y);

  const Sizer sizer(box, SizeOf(containing));
  const bool can_stretch = box.kind != BoxKind::kReplaced && box.kind != BoxKind::kTable;
  const bool fills_x = can_stretch && FillsSpan(x, style.justify_self());
  const bool has_width = fills_x || !style.width().is_auto();
  const bool fills_y = can_stretch && FillsSpan(y, style.align_self()) &&
                       style.height().is_auto() && !(has_width && sizer.ratio() > 0);
  const LayoutUnit height =
      fills_y ? sizer.ClampHeight(y.size - sizer.margin().vertical()) : kIndefinite;
  const LayoutUnit width =
      sizer.Width(x.size, fills_x ? AutoWidth::kStretch : AutoWidth::kFitContent, height);
  LayOut(box, fills_y ? sizer.Constrain(width, height) : sizer.Constrain(width));

  Edges& margin = box.margin = sizer.margin();
  if (x.has_both_insets) {
    FillAutoMargins(style.margin_left(), style.margin_right(), x.size - width - margin.horizontal(),
                    margin.left, margin.right);
  }
  if (y.has_both_insets) {
    const LayoutUnit free = y.size - box.rect.height - margin.vertical();
    FillAutoMargins(style.margin_top(), style.margin_bottom(), free, margin.top, margin.bottom);
    // Vertically, a box that is too tall is still centred.
    if (style.margin_top().is_auto() && style.margin_bottom().is_auto()) {
      margin.bottom = free - (margin.top = free / 2);
    }
  }
  const Rect outer = Outset(box.rect, margin);
  box.rect.x = x.start + margin.left + AlignmentOffset(x.align, x.size - outer.width);
  box.rect.y = y.start + margin.top + AlignmentOffset(y.align, y.size - outer.height);
}

bool IsBetween(const Box* box, const Box& descendant, const Box& ancestor) {
  for (const Box* each = descendant.parent; each != &ancestor; each = each->parent) {
    if (each == box) return true;
  }
  return false;
}

// Follows the trail of outcomes down to the positioned boxes that are not yet laid out. The trail
// stays when a subtree's layout is reused, so nothing has to be handed up.
void Visit(Box& container, const Box& parent, bool may_contain) {
  for (Box* child : parent.children) {
    if (child->is_out_of_flow) {
      const Box* own = may_contain ? child->container() : nullptr;
      if (own == &container) {
        LayOutPositioned(*child, container);
        container.EnsureRare().positioned.push_back(child);
      } else if (!own || !IsBetween(own, *child, container)) {
        container.outcome.has_escaping = true;
        continue;
      }
    }
    if (child->kind == BoxKind::kInline) {
      Visit(container, *child,
            may_contain || (child->is_positioned && child->container() == &container));
    } else if (child->outcome.has_escaping) {
      if (may_contain) {
        Visit(container, *child, true);
      } else {
        container.outcome.has_escaping = true;
      }
    }
  }
}

}  // namespace

void LayOutPositionedDescendants(Box& box) {
  box.outcome.has_escaping = false;
  if (box.rare) box.rare->positioned.clear();
  Visit(box, box, box.contains_absolute());
}

Rect ContainingRect(const Box& positioned) {
  const Box& block = *positioned.containing_block();
  if (block.kind == BoxKind::kGrid) return GridAreaOfPositioned(block, positioned);
  if (block.has_rect()) return block.padding_box();
  // An inline box: from the start of its first piece to the end of its last.
  const std::span<const Fragment> fragments = block.container()->fragments();
  if (block.first_fragment == kNoFragment) return {};
  const Fragment* first = &fragments[block.first_fragment];
  const Fragment* last = first;
  while (last->next != kNoFragment) last = &fragments[last->next];
  return Inset(Rect::Between(first->rect.x, first->rect.y, last->rect.right(), last->rect.bottom()),
               block.border);
}

}  // namespace layout
