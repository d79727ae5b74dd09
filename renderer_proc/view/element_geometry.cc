#include "renderer_proc/view/element_geometry.h"

#include "renderer_proc/dom/document.h"
#include "renderer_proc/layout/box_layout.h"
#include "renderer_proc/layout/coordinates.h"
#include "renderer_proc/layout/layout_tree.h"
#include "renderer_proc/layout/positioned.h"
#include "renderer_proc/view/dom_rect.h"
#include "renderer_proc/view/rendering_steps.h"
#include "script/bindings.h"

namespace view {
namespace {

using layout::Box;
using layout::LayoutUnit;

// CSSOM View, "offsetParent".
const Box* OffsetParent(const Box& box) {
  if (box.role == layout::Role::kRoot || box.role == layout::Role::kBody) return nullptr;
  const bool is_fixed = box.style->position() == css::Position::kFixed;
  for (const Box* each = box.parent; each->parent; each = each->parent) {
    const dom::Element* element = dom::AsElement(each->node);
    if (!element || (is_fixed && !each->contains_fixed)) continue;
    const bool is_table =
        element->Is("td"_atom) || element->Is("th"_atom) || element->Is("table"_atom);
    if (each->contains_absolute() || each->role == layout::Role::kBody ||
        (is_table && !box.is_positioned)) {
      return each;
    }
  }
  return nullptr;
}

// Of its first border box, with no scrolling and no transforms.
layout::Point PlaceInDocument(const Box& box) {
  layout::Point place;
  if (!box.has_rect() && box.first_fragment != layout::kNoFragment) {
    place = OriginOf(box.container()->fragments()[box.first_fragment].rect);
  }
  for (const Box* each = &box; each; each = each->container()) {
    if (each->has_rect()) place += OriginOf(each->rect) + layout::StickyOffset(*each);
  }
  return place;
}

layout::Point OffsetOf(const Box& box) {
  if (box.role == layout::Role::kBody) return {};
  const Box* parent = OffsetParent(box);
  if (!parent || (parent->role == layout::Role::kBody && !parent->is_positioned)) {
    return PlaceInDocument(box);
  }
  const layout::Edges border =
      parent->role == layout::Role::kBody ? layout::Edges() : parent->border;
  return PlaceInDocument(box) - PlaceInDocument(*parent) - layout::Point{border.left, border.top};
}

layout::Rect ClientRect(const Box& box) {
  dom::Element& element = *box.element();
  if (&element != ScrollingElement(element.document())) {
    if (box.kind == layout::BoxKind::kTable)
      return Moved(box.border_box(), OriginOf(box.padding_box()));
    return box.has_rect() ? box.padding_box() : layout::Rect();
  }
  const layout::Rect& viewport = layout::LayoutTree::Current().viewport().rect;
  return {box.border.left, box.border.top, viewport.width, viewport.height};
}

// A length in whole pixels, which is 0 for an element without a box.
void DeclareLength(script::Members& members, const char* name, LayoutUnit (*length)(const Box&)) {
  members.Attribute(name, [name, length](dom::Element& self) {
    const Box* box = ForceBox(self, name);
    return box ? length(*box).Round() : 0;
  });
}

bool CheckVisibility(dom::Element& element, const script::Dictionary& options) {
  const auto asks = [&options](std::string_view name, std::string_view old_name) {
    return options.Get(old_name).As<bool>() || options.Get(name).As<bool>();
  };
  const bool by_opacity = asks("opacityProperty", "checkOpacity");
  const bool by_visibility = asks("visibilityProperty", "checkVisibilityCSS");
  const Box* box = ForceBox(element, "checkVisibility");
  if (!box || (by_visibility && box->style->visibility() != css::Visibility::kVisible))
    return false;
  for (; by_opacity && box; box = box->parent) {
    if (box->style->opacity() == 0) return false;
  }
  return true;
}

css::Edges<float> ToPixels(const layout::Edges& edges) {
  const auto px = [](LayoutUnit length) { return static_cast<float>(length.px()); };
  return {px(edges.top), px(edges.right), px(edges.bottom), px(edges.left)};
}

layout::Edges UsedInsets(const Box& box) {
  if (box.is_out_of_flow) {
    const layout::Rect outer = Outset(box.rect, box.margin);
    const layout::Rect block = layout::ContainingRect(box);
    return {outer.y - block.y, block.right() - outer.right(), block.bottom() - outer.bottom(),
            outer.x - block.x};
  }
  const layout::Point by = layout::RelativeOffset(box, SizeOf(box.container()->content_box()));
  return {by.y, -by.x, -by.y, by.x};
}

}  // namespace

Box* ForceBox(const dom::Element& element, std::string_view member) {
  if (!element.IsInActiveDocument()) return nullptr;
  layout::LayoutTree::Current().Update(member);
  return element.layout_box();
}

dom::Element* ScrollingElement(dom::Document& document) {
  return document.in_quirks_mode() ? document.body() : document.document_element();
}

std::optional<css::UsedBox> UsedBoxOf(dom::Element& element, css::Pseudo pseudo) {
  layout::LayoutTree& tree = layout::LayoutTree::Current();
  tree.Update("getComputedStyle");
  const Box* box = tree.BoxOf(element, pseudo);
  if (!box) return std::nullopt;
  const layout::RectF bounds = layout::ToPixels(layout::LocalBounds(*box));
  css::UsedBox used{static_cast<float>(bounds.width),
                    static_cast<float>(bounds.height),
                    box->has_rect(),
                    ToPixels(box->margin),
                    ToPixels(box->padding),
                    ToPixels(UsedInsets(*box))};
  if (box->kind != layout::BoxKind::kGrid) return used;
  for (const auto& [start, end] : box->rare->columns) {
    used.columns.push_back(static_cast<float>((end - start).px()));
  }
  for (const auto& [start, end] : box->rare->rows) {
    used.rows.push_back(static_cast<float>((end - start).px()));
  }
  return used;
}

void AppendClientRects(const Box& box, std::span<const layout::Rect> local,
                       std::vector<layout::RectF>& rects) {
  const layout::Matrix matrix = layout::ToViewport(box);
  for (const layout::Rect& rect : local)
    rects.push_back(ForScript(layout::MapRect(matrix, layout::ToPixels(rect))));
}

std::optional<Position> CenterOf(const dom::Element& element) {
  const Box* box = element.layout_box();
  if (!box) return std::nullopt;
  const layout::RectF bounds = layout::ViewportBounds(*box);
  return Position{bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};
}

void DeclareElementGeometry(script::Members& members) {
  members.Method("getBoundingClientRect", [](dom::Element& self) -> DomRect& {
    const Box* box = ForceBox(self, "getBoundingClientRect");
    return script::New<DomRect>(box ? ForScript(layout::ViewportBounds(*box)) : layout::RectF());
  });
  members.Method("getClientRects", [](dom::Element& self) -> DomRectList& {
    std::vector<layout::RectF> rects;
    if (const Box* box = ForceBox(self, "getClientRects"))
      AppendClientRects(*box, layout::LocalRects(*box), rects);
    return script::New<DomRectList>(rects);
  });
  members.Method("checkVisibility", CheckVisibility);
  DeclareLength(members, "clientTop", [](const Box& box) { return ClientRect(box).y; });
  DeclareLength(members, "clientLeft", [](const Box& box) { return ClientRect(box).x; });
  DeclareLength(members, "clientWidth", [](const Box& box) { return ClientRect(box).width; });
  DeclareLength(members, "clientHeight", [](const Box& box) { return ClientRect(box).height; });
}

void DeclareOffsets(script::Members& members) {
  members.Attribute("offsetParent", [](dom::Element& self) {
    const Box* box = ForceBox(self, "offsetParent");
    const Box* parent = box ? OffsetParent(*box) : nullptr;
    return parent ? parent->element() : nullptr;
  });
  DeclareLength(members, "offsetTop", [](const Box& box) { return OffsetOf(box).y; });
  DeclareLength(members, "offsetLeft", [](const Box& box) { return OffsetOf(box).x; });
  DeclareLength(members, "offsetWidth", [](const Box& box) { return LocalBounds(box).width; });
  DeclareLength(members, "offsetHeight", [](const Box& box) { return LocalBounds(box).height; });
}

}  // namespace view
