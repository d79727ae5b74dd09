#include "renderer_proc/layout/block.h"

#include "renderer_proc/layout/alignment.h"
#include "renderer_proc/layout/block_flow.h"
#include "renderer_proc/layout/inline.h"
#include "renderer_proc/layout/paragraph.h"

namespace layout {
namespace {

Box* FirstChildIf(const Box& box, Role role) {
  return !box.children.empty() && box.children[0]->role == role ? box.children[0] : nullptr;
}

// HTML, "the fieldset and legend elements": the legend is centred on the top border.
void PlaceLegend(BlockFlow& flow, Box& legend) {
  Box& fieldset = flow.box();
  flow.LayOutShrinkToFit(legend);
  const LayoutUnit spare = fieldset.border.top - legend.rect.height;
  const LayoutUnit free = flow.content().width - legend.rect.width - legend.margin.horizontal();
  Edges& margin = legend.margin;
  FillAutoMargins(legend.style->margin_left(), legend.style->margin_right(), free, margin.left,
                  margin.right);
  Place(legend, {flow.content().x + margin.left, Max(spare, 0) / 2}, flow.containing_block());
  flow.Skip(Max(0, legend.rect.bottom() + margin.bottom - fieldset.border.top));
}

void PlaceChildren(BlockFlow& flow) {
  for (Box* child : flow.box().children) {
    if (child->role == Role::kOutsideMarker) continue;
    if (child->role == Role::kLegend) {
      PlaceLegend(flow, *child);
    } else if (child->is_out_of_flow) {
      Rect& place = child->EnsureRare().static_position;
      place = {flow.content().x, flow.NextTop(), flow.content().width, 0};
      if (child->style->was_inline_level()) place = StartOfEmptyLine(flow);
    } else if (child->is_floating) {
      flow.LayOutShrinkToFit(*child);
      flow.PlaceFloat(*child, flow.NextTop());
    } else {
      flow.PlaceBlock(*child);
    }
  }
}

void ShiftContent(Box& box, LayoutUnit distance) {
  const auto shift = [distance](Box& child) {
    (child.is_out_of_flow ? child.rare->static_position : child.rect).y += distance;
  };
  if (box.has_lines) {
    for (Fragment& fragment : box.paragraph->fragments) {
      fragment.rect.y += distance;
      fragment.baseline += distance;
      if (fragment.kind == Fragment::Kind::kBox) shift(*fragment.box);
    }
    for (const InlineItem& item : box.paragraph->items) {
      if (item.kind == InlineItem::Kind::kPositioned) shift(*item.box);
    }
    if (Box* marker = FirstChildIf(box, Role::kOutsideMarker)) shift(*marker);
  } else {
    for (Box* child : box.children) shift(*child);
  }
  if (box.outcome.first_baseline) *box.outcome.first_baseline += distance;
  if (box.outcome.last_baseline) *box.outcome.last_baseline += distance;
}

// The marker hangs before the item's first line. Returns the height that it needs.
LayoutUnit PlaceMarker(BlockFlow& flow, Box& marker) {
  Box& item = flow.box();
  flow.LayOutShrinkToFit(marker);
  const LayoutUnit ascent = marker.outcome.first_baseline.value_or(0);
  const std::optional<LayoutUnit> baseline = item.outcome.first_baseline;
  marker.rect.y = baseline ? *baseline - ascent : flow.content().y;
  if (baseline && marker.rect.y < flow.content().y && !flow.HasFloats()) {
    // It is taller than that line, which must come down to it.
    const LayoutUnit distance = flow.content().y - marker.rect.y;
    ShiftContent(item, distance);
    flow.Skip(distance);
  }
  const Band band = flow.BandAt(marker.rect.y, 0);
  marker.rect.x = item.is_rtl() ? item.rect.width - (flow.content().right() - band.right)
                                : band.left - flow.content().x - marker.rect.width;
  return baseline ? 0 : marker.rect.bottom();
}

css::Align ContentAlignment(const Box& box) {
  if (box.style->align_content() != css::Align::kNormal) return box.style->align_content();
  if (box.role == Role::kButton || box.role == Role::kTextField || box.role == Role::kDropDown) {
    return css::Align::kCenter;
  }
  if (box.style->display() != css::Display::kTableCell) return css::Align::kNormal;
  const css::VerticalAlignKeyword keyword = box.style->vertical_align().keyword;
  if (keyword == css::VerticalAlignKeyword::kMiddle) return css::Align::kCenter;
  return keyword == css::VerticalAlignKeyword::kBottom ? css::Align::kEnd : css::Align::kNormal;
}

// Floats that follow each other stand side by side, and so may lines or a formatting root.
IntrinsicWidths StackedWidths(Box& box) {
  const Size containing_block = IntrinsicContainingBlock(box);
  IntrinsicWidths widths;
  LayoutUnit left_floats;
  LayoutUnit right_floats;
  for (Box* child : box.children) {
    if (child->is_out_of_flow || child->role == Role::kOutsideMarker) continue;
    IntrinsicWidths own = Sizer(*child, containing_block).Contribution();
    const css::Clear clear = child->style->clear();
    if (clear == css::Clear::kLeft || clear == css::Clear::kBoth) left_floats = 0;
    if (clear == css::Clear::kRight || clear == css::Clear::kBoth) right_floats = 0;
    if (child->is_floating) {
      (child->style->floating() == css::Float::kLeft ? left_floats : right_floats) += own.max;
      own.max = left_floats + right_floats;
    } else {
      if (child->is_formatting_root || child->is_wrapper) own.max += left_floats + right_floats;
      left_floats = right_floats = 0;
    }
    widths.Include(own);
  }
  return widths;
}

}  // namespace

void AlignContent(Box& box) {
  const LayoutUnit free = box.rect.height - box.outcome.auto_height;
  const LayoutUnit offset =
      box.constraints.content_shift +
      AlignmentOffset(ContentAlignment(box), box.role == Role::kTextField ? free : Max(free, 0));
  if (offset != box.outcome.content_offset) ShiftContent(box, offset - box.outcome.content_offset);
  box.outcome.content_offset = offset;
}

void LayOutBlock(Box& box, const SharedFloats* shared) {
  Floats own_floats;
  BlockFlow flow(box, shared ? *shared : SharedFloats{own_floats, {}});
  if (box.has_lines) {
    LayOutLines(flow);
  } else {
    PlaceChildren(flow);
  }
  Box* marker = FirstChildIf(box, Role::kOutsideMarker);
  flow.Finish(marker ? PlaceMarker(flow, *marker) : 0);

  if (box.rare && box.rare->natural_height) {
    SetAutoHeight(box, *box.rare->natural_height + (box.border + box.padding).vertical());
  }
  if (box.is_formatting_root) AlignContent(box);
  if (box.role == Role::kFieldset) {
    const Box* legend = FirstChildIf(box, Role::kLegend);
    const LayoutUnit top = legend ? Max(0, legend->rect.height - box.border.top) / 2 : 0;
    box.EnsureRare().decorated = Inset(box.border_box(), {.top = top});
    box.outcome.uses_height = true;
  }
}

IntrinsicWidths BlockContentWidths(Box& box) {
  return box.has_lines ? LineWidths(box) : StackedWidths(box);
}

bool TryLayOutOnlyDirtyChild(Box& box) {
  Box& child = *box.only_dirty_child;
  const bool is_block = box.kind == BoxKind::kBlock || box.kind == BoxKind::kViewport;
  if (!is_block || box.has_lines || box.outcome.holds_floats || !child.is_in_flow() ||
      child.role == Role::kOutsideMarker || child.role == Role::kLegend) {
    return false;
  }
  const Outcome before = child.outcome;
  if (before.has_escaping || before.shares_floats) return false;
  const Size size = SizeOf(child.rect);
  const LayoutUnit width = box.content_box().width;
  const Sizer sizer(child, {width, box.constraints.percent_height});
  LayOut(child, sizer.Constrain(sizer.Width(width, AutoWidthInFlow(child))));
  Outcome after = child.outcome;
  after.auto_height = before.auto_height;
  after.uses_height = before.uses_height;
  return after == before && SizeOf(child.rect) == size;
}

}  // namespace layout
