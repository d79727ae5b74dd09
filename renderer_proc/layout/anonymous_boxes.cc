#include "renderer_proc/layout/anonymous_boxes.h"

#include "renderer_proc/layout/box_layout.h"
#include "renderer_proc/layout/box_style.h"
#include "renderer_proc/layout/paragraph.h"

namespace layout {
namespace {

using css::Display;
using Test = bool (*)(const Box*);

bool Is(const Box* box, Display display) {
  return box->kind == BoxKind::kBlock && box->style->display() == display;
}
bool IsInline(const Box* box) { return box->is_inline_level; }
bool IsBlock(const Box* box) {
  return !box->is_inline_level && box->is_in_flow() && box->role != Role::kOutsideMarker;
}
bool IsTableChild(const Box* box) {
  return box->kind == BoxKind::kTableSection || box->kind == BoxKind::kTableColumn ||
         Is(box, Display::kTableCaption);
}
bool IsTablePart(const Box* box) {
  return IsTableChild(box) || box->kind == BoxKind::kTableRow || Is(box, Display::kTableCell);
}

Box& WrapperFor(Box& parent, const Box& first, Display display) {
  for (Box* old = first.parent; old && old->is_wrapper; old = old->parent) {
    if (old->is_unclaimed && old->style->display() == display) {
      old->is_unclaimed = false;
      return *old;
    }
  }
  Box& wrapper = *new Box(KindFor(display), nullptr, AnonymousStyle(parent.style, display));
  wrapper.is_wrapper = true;
  wrapper.parent = &parent;
  ApplyStyle(wrapper);
  return wrapper;
}

// Wraps each run that starts with a box that `starts` and goes on while they pass `continues`.
void WrapRuns(Box& parent, std::vector<Box*>& children, Display display, Test starts,
              Test continues = nullptr) {
  auto kept = std::ranges::find_if(children, starts);
  for (auto next = kept; next != children.end(); ++kept) {
    if (!starts(*next)) {
      *kept = *next++;
      continue;
    }
    const auto end = std::find_if_not(next, children.end(), continues ? continues : starts);
    Box& wrapper = WrapperFor(parent, **next, display);
    AdoptChildren(wrapper, {next, end});
    *kept = &wrapper;
    next = end;
  }
  children.erase(kept, children.end());
}

void ArrangeInFlow(Box& parent, std::vector<Box*>& children) {
  const bool is_inline = parent.kind == BoxKind::kInline;
  WrapRuns(parent, children, is_inline ? Display::kInlineTable : Display::kTable, IsTablePart);
  // A block inside an inline box stays there, and gets a line to itself.
  if (is_inline) return;
  const bool has_blocks = std::ranges::any_of(children, IsBlock);
  parent.has_lines = !has_blocks && std::ranges::any_of(children, IsInline);
  if (!parent.has_lines) parent.paragraph.reset();
  if (has_blocks) {
    WrapRuns(parent, children, Display::kBlock, IsInline,
             [](const Box* box) { return !IsBlock(box); });
  }
}

void Arrange(Box& parent, std::vector<Box*>& children) {
  switch (parent.kind) {
    case BoxKind::kTable:
      return WrapRuns(parent, children, Display::kTableRowGroup,
                      [](const Box* box) { return !IsTableChild(box); });
    case BoxKind::kTableSection:
      return WrapRuns(parent, children, Display::kTableRow,
                      [](const Box* box) { return box->kind != BoxKind::kTableRow; });
    case BoxKind::kTableRow:
      return WrapRuns(parent, children, Display::kTableCell,
                      [](const Box* box) { return !Is(box, Display::kTableCell); });
    case BoxKind::kTableColumn:
      return;
    case BoxKind::kFlex:
    case BoxKind::kGrid: {
      WrapRuns(parent, children, Display::kBlock, IsInline);
      const auto order = [](const Box* box) {
        return box->is_out_of_flow ? 0 : box->style->order();
      };
      if (!std::ranges::is_sorted(children, {}, order))
        std::ranges::stable_sort(children, {}, order);
      return;
    }
    default:
      return ArrangeInFlow(parent, children);
  }
}

}  // namespace

void AdoptChildren(Box& parent, std::vector<Box*> children) {
  Arrange(parent, children);
  if (children == parent.children) return;
  for (Box* child : children) {
    if (std::exchange(child->parent, &parent) == &parent) continue;
    ApplyStyle(*child);
    MarkContentDirty(*child);
  }
  parent.children = std::move(children);
  MarkContentDirty(parent);
}

}  // namespace layout
