#include "renderer_proc/input/geometry.h"

#include <algorithm>
#include <vector>

#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/forms/input_element.h"
#include "renderer_proc/layout/coordinates.h"
#include "renderer_proc/layout/layout_tree.h"

namespace input {
namespace {

// Chromium's distances for the arrow keys, and for Space and the page keys.
constexpr int kPixelsPerLine = 40;
constexpr double kShareOfPage = 0.875;

layout::Box& NearestBox(const dom::Node* node, std::string_view forced_by = {}) {
  layout::LayoutTree& tree = layout::LayoutTree::Current();
  tree.Update(forced_by);
  for (; node; node = dom::FlatParent(*node)) {
    if (layout::Box* box = node->is_element() ? tree.BoxOf(*node) : nullptr) return *box;
  }
  return tree.viewport();
}

Point ToLocal(const layout::Box& box, Point point) {
  if (box.kind == layout::BoxKind::kViewport) {
    return {point.x + PageOffset().x, point.y + PageOffset().y};
  }
  const layout::Matrix inverse = layout::ToViewport(box).Inverse().value_or(layout::Matrix());
  return {inverse.MapX(point.x, point.y), inverse.MapY(point.x, point.y)};
}

layout::LayoutUnit Distance(ScrollUnit unit, layout::LayoutUnit visible, css::Overflow overflow) {
  if (overflow == css::Overflow::kHidden) return 0;  // Only script may scroll it.
  if (unit == ScrollUnit::kLine) return kPixelsPerLine;
  return unit == ScrollUnit::kPage ? layout::LayoutUnit::Nearest(visible.px() * kShareOfPage)
                                   : layout::LayoutUnit::Max();
}

}  // namespace

Point PageOffset() {
  const layout::Point offset = layout::LayoutTree::Current().viewport().scroll_offset();
  return {offset.x.px(), offset.y.px()};
}

Point ToOffset(const dom::Node* node, Point point) {
  const layout::Box& box = NearestBox(node, "offsetX or offsetY");
  const Point local = ToLocal(box, point);
  return {local.x - box.border.left.px(), local.y - box.border.top.px()};
}

Point ToLayer(const dom::Node* node, Point point) {
  const layout::Box* box = &NearestBox(node, "layerX or layerY");
  while (box->parent && !box->contains_absolute() && !box->is_scroll_container()) box = box->parent;
  return ToLocal(*box, point);
}

double FractionOfWidth(const dom::Element& element, Point point) {
  const layout::Box& box = NearestBox(&element);
  return std::clamp(ToLocal(box, point).x / std::max(box.rect.width.px(), 1.0), 0.0, 1.0);
}

size_t CaretOffsetAt(const forms::TextControl& field, Point point) {
  const std::string& text = field.text();
  if (forms::AsInput(&field, forms::InputType::kPassword)) return text.size();
  const layout::Box& box = NearestBox(&field);
  const Point local = ToLocal(box, point);
  const bool has_lines = field.Is("textarea"_atom);
  std::vector<size_t> starts;
  for (size_t i = 0; i < text.size(); i = forms::NextCharacter(text, i)) starts.push_back(i);

  const auto next = std::ranges::partition_point(starts, [&](size_t start) {
    const auto left = layout::CaretRect(box, start);
    const auto right = layout::CaretRect(box, forms::NextCharacter(text, start));
    if (!left || !right || (has_lines && left->bottom().px() <= local.y)) return true;
    if (has_lines && (left->y.px() > local.y || right->y != left->y)) return false;
    return (left->x.px() + right->x.px()) / 2 <= local.x;
  });
  return next == starts.end() ? text.size() : *next;
}

// Simplified: Chromium animates these scrolls.
void ScrollNearest(const dom::Node* start, ScrollUnit unit, int right, int down) {
  for (layout::Box* box = &NearestBox(start); box; box = box->parent) {
    if (!box->is_scroll_container()) continue;
    const layout::Point before = box->scroll_offset();
    const layout::Rect visible = box->padding_box();
    const layout::Point step = {Distance(unit, visible.width, box->overflow_x) * right,
                                Distance(unit, visible.height, box->overflow_y) * down};
    layout::LayoutTree::Current().SetScrollOffset(*box, before + step);
    if (box->scroll_offset() != before) return;
  }
}

}  // namespace input
