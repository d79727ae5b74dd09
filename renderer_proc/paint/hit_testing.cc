#include <ranges>

#include "absl/container/flat_hash_set.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/layout/layout_tree.h"
#include "renderer_proc/paint/box_shape.h"
#include "renderer_proc/paint/hit_test.h"
#include "renderer_proc/paint/paint_order.h"
#include "renderer_proc/paint/projection.h"
#include "renderer_proc/paint/svg.h"

namespace paint {

std::optional<RoundedRect> HitShapeOf(const PaintStep& step) {
  using Kind = PaintStep::Kind;
  const layout::Box& box = step.subject();
  if (step.kind == Kind::kBackdrop) return RoundedRect{Rect::Everything()};
  if (box.style->visibility() != css::Visibility::kVisible ||
      box.style->pointer_events() == css::PointerEvents::kNone) {
    return std::nullopt;
  }
  if (step.kind == Kind::kFragment) {
    if (box.kind == layout::BoxKind::kInline) {
      return BoxShape::Of(*step.fragment, step.origin).border_edge;
    }
    return RoundedRect{ToFloat(step.fragment->rect).Moved(step.origin)};
  }
  // Chromium: a table's rows and columns are hit only through their cells.
  const bool is_table_track =
      box.kind >= layout::BoxKind::kTableSection && box.kind <= layout::BoxKind::kTableColumn;
  const bool is_picture = step.kind == Kind::kContent && box.kind == layout::BoxKind::kReplaced;
  if ((step.kind != Kind::kDecorations && !is_picture) || box.is_anonymous() || is_table_track) {
    return std::nullopt;
  }
  RoundedRect shape = BoxShape::Of(box, step.origin).border_edge;
  shape.rect = ToFloat(box.border_box()).Moved(step.origin);
  return shape;
}

std::vector<dom::Element*> ElementsAt(dom::Document& document, Point point,
                                      std::string_view forced_by) {
  if (!document.is_active() || !document.document_element()) return {};
  layout::LayoutTree& layout = layout::LayoutTree::Current();
  layout.Update(forced_by);
  if (!ToFloat(layout.viewport().border_box()).Contains(point)) return {};

  const base::GuiLane lane("hit test");
  const PaintOrder order = FindPaintOrder(layout.viewport(), {point.x, point.y, 1, 1}, 0);
  const Projection projection(order.tree);
  std::vector<dom::Element*> elements;
  absl::flat_hash_set<dom::Element*> seen = {nullptr};
  const auto add = [&](dom::Element* element) {
    if (seen.insert(element).second) elements.push_back(element);
  };
  for (const PaintStep& step : std::views::reverse(order.steps)) {
    const std::optional<RoundedRect> shape = HitShapeOf(step);
    if (!shape || !projection.Hits(*shape, step.placement, point)) continue;
    if (step.kind == PaintStep::Kind::kContent && step.box->role == layout::Role::kSvg) {
      const Matrix from_screen = *projection.ToScreen(step.placement.space).Inverse();
      add(SvgShapeAt(*step.box, step.origin, Map(from_screen, point)));
    }
    add(step.subject().element());
  }
  // The root element stands for the canvas.
  add(document.document_element());
  return elements;
}

dom::Element* HitTest(dom::Document& document, float x, float y) {
  const std::vector<dom::Element*> elements = ElementsAt(document, {x, y});
  return elements.empty() ? nullptr : elements.front();
}

}  // namespace paint
