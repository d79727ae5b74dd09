#include "renderer_proc/layout/box_layout.h"

#include "renderer_proc/layout/block.h"
#include "renderer_proc/layout/flex.h"
#include "renderer_proc/layout/floats.h"
#include "renderer_proc/layout/grid.h"
#include "renderer_proc/layout/paragraph.h"
#include "renderer_proc/layout/positioned.h"
#include "renderer_proc/layout/replaced.h"
#include "renderer_proc/layout/sizer.h"
#include "renderer_proc/layout/table.h"

namespace layout {
namespace {

// Flexbox and grid measure an item and then give it a height. Most items need no second layout.
bool OnlyHeightDiffers(const Box& box, const Constraints& constraints) {
  return box.kind == BoxKind::kBlock && box.is_formatting_root && !box.outcome.uses_height &&
         constraints.width == box.constraints.width &&
         constraints.padding == box.constraints.padding;
}

void RunAlgorithm(Box& box, const SharedFloats* shared) {
  box.outcome = {};
  box.padding = box.constraints.padding;
  box.rect.width = box.constraints.width;
  switch (box.kind) {
    case BoxKind::kFlex:
      return LayOutFlex(box);
    case BoxKind::kGrid:
      return LayOutGrid(box);
    case BoxKind::kTable:
      return LayOutTable(box);
    case BoxKind::kReplaced:
      return LayOutReplaced(box);
    default:
      return LayOutBlock(box, shared);
  }
}

IntrinsicWidths ComputeContentWidths(Box& box) {
  if (box.rare && box.rare->natural_width) {
    return {*box.rare->natural_width, *box.rare->natural_width};
  }
  switch (box.kind) {
    case BoxKind::kFlex:
      return FlexContentWidths(box);
    case BoxKind::kGrid:
      return GridContentWidths(box);
    case BoxKind::kTable:
      return TableContentWidths(box);
    default:
      return BlockContentWidths(box);
  }
}

// Returns false if the box and its ancestors were dirty already.
bool MarkDirty(Box& box, Box* only_dirty_child) {
  if (box.paragraph && !(only_dirty_child && only_dirty_child->has_rect())) {
    box.paragraph->is_prepared = false;
  }
  if (box.needs_layout && box.only_dirty_child != only_dirty_child) only_dirty_child = nullptr;
  box.only_dirty_child = only_dirty_child;
  box.content_widths.reset();
  box.measurement = {};
  const bool was_clean = !box.needs_layout;
  box.needs_layout = true;
  box.is_settled = false;
  // What lies in lines is never laid out alone, so its mark says nothing of its ancestors.
  return was_clean || !box.has_rect();
}

}  // namespace

Pass& CurrentPass() {
  thread_local Pass pass;
  return pass;
}

void LayOut(Box& box, const Constraints& constraints, const SharedFloats* shared) {
  const bool is_same_place =
      !box.outcome.shares_floats && !(shared && shared->floats.ReachBelow(shared->origin.y));
  const bool is_same = is_same_place && constraints == box.constraints;
  if (is_same && !box.needs_layout) return;

  ++CurrentPass().boxes_laid_out;
  box.has_overflow = box.is_settled = false;
  if (!is_same || !box.only_dirty_child || !TryLayOutOnlyDirtyChild(box)) {
    const bool keeps_content = !box.needs_layout && OnlyHeightDiffers(box, constraints);
    box.constraints = constraints;
    if (keeps_content) {
      SetAutoHeight(box, box.outcome.auto_height);
      AlignContent(box);
    } else {
      RunAlgorithm(box, shared);
    }
    LayOutPositionedDescendants(box);
  }
  box.needs_layout = false;
  box.only_dirty_child = nullptr;
}

void SetAutoHeight(Box& box, LayoutUnit auto_height) {
  box.outcome.auto_height = auto_height;
  box.rect.height = box.constraints.HeightFor(auto_height);
}

Point RelativeOffset(const Box& box, Size containing_block) {
  if (!box.is_positioned || box.style->position() != css::Position::kRelative) return {};
  const css::ComputedStyle& style = *box.style;
  const std::optional left = ResolveIfDefinite(style.left(), containing_block.width);
  const std::optional right = ResolveIfDefinite(style.right(), containing_block.width);
  const std::optional top = ResolveIfDefinite(style.top(), containing_block.height);
  const std::optional bottom = ResolveIfDefinite(style.bottom(), containing_block.height);
  return {left && !(right && box.parent->is_rtl()) ? *left : -right.value_or(0),
          top ? *top : -bottom.value_or(0)};
}

void Place(Box& child, Point at, Size containing_block) {
  if (child.is_positioned) at += RelativeOffset(child, containing_block);
  child.rect.x = at.x;
  child.rect.y = at.y;
}

const IntrinsicWidths& ContentWidths(Box& box) {
  if (!box.content_widths) box.content_widths = ComputeContentWidths(box);
  return *box.content_widths;
}

void MarkContentDirty(Box& box) {
  if (!MarkDirty(box, nullptr)) return;
  Box* child = &box;
  while (child->parent && MarkDirty(*child->parent, child)) child = child->parent;
}

void MarkStyleDirty(Box& box) {
  MarkContentDirty(box);
  if (box.parent) MarkContentDirty(*box.parent);
}

}  // namespace layout
