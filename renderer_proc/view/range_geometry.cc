#include "renderer_proc/view/range_geometry.h"

#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/range.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/layout/coordinates.h"
#include "renderer_proc/layout/layout_tree.h"
#include "renderer_proc/view/dom_rect.h"
#include "renderer_proc/view/element_geometry.h"
#include "script/bindings.h"

namespace view {
namespace {

dom::Node* NodeAfter(const dom::BoundaryPoint& point) {
  dom::Node* child = dom::ChildAt(*point.node, point.offset);
  return child ? child : dom::NextSkippingChildren(*point.node, nullptr);
}

// CSSOM View: those of the outermost elements that it holds whole, and of all its text.
std::vector<layout::RectF> ClientRectsOf(const dom::Range& range, std::string_view member) {
  const auto& [start, end] = std::pair(range.start(), range.end());
  if (!start.node->IsInActiveDocument()) return {};
  layout::LayoutTree::Current().Update(member);
  std::vector<layout::RectF> rects;
  const dom::Node* stop = NodeAfter(end);
  for (dom::Node* node = start.node->is_text() ? start.node : NodeAfter(start); node != stop;
       node = dom::NextInTree(*node, nullptr)) {
    const layout::Box* box = node->layout_box();
    if (!box) continue;
    if (const dom::Text* text = dom::AsText(node)) {
      const size_t from = node == start.node ? text->SubstringData(0, start.offset).size() : 0;
      const size_t to =
          node == end.node ? text->SubstringData(0, end.offset).size() : text->data().size();
      AppendClientRects(*box, layout::LocalRectsOfText(*box, from, to), rects);
    } else if (!node->Contains(end.node) &&
               (node->parent()->Contains(start.node) || node->parent()->Contains(end.node))) {
      AppendClientRects(*box, layout::LocalRects(*box), rects);
    }
  }
  return rects;
}

}  // namespace

void DeclareRangeGeometry(script::Members& members) {
  members.Method("getClientRects", [](dom::Range& self) -> DomRectList& {
    return script::New<DomRectList>(ClientRectsOf(self, "getClientRects"));
  });
  members.Method("getBoundingClientRect", [](dom::Range& self) -> DomRect& {
    const std::vector<layout::RectF> rects = ClientRectsOf(self, "getBoundingClientRect");
    layout::RectF bounds = rects.empty() ? layout::RectF() : rects[0];
    for (const layout::RectF& rect : rects) bounds = bounds.Unite(rect);
    return script::New<DomRect>(bounds);
  });
}

}  // namespace view
