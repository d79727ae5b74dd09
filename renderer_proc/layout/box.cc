#include "renderer_proc/layout/box.h"

#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/element.h"
#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/layout/paragraph.h"

namespace layout {

Box::Box(BoxKind kind, dom::Node* node, css::StylePtr style)
    : kind(kind), node(node), style(std::move(style)) {}

Box::~Box() {
  for (const Box* child : children) delete child;
}

dom::Element* Box::element() const {
  const Box* box = this;
  while (box && !box->node) box = box->parent;
  if (!box) return nullptr;
  return box->node->is_element() ? dom::AsElement(box->node) : dom::FlatParentElement(*box->node);
}

Box* Box::containing_block() const {
  const bool is_fixed = style->position() == css::Position::kFixed;
  Box* block = parent;
  while (!(is_fixed ? block->contains_fixed : block->contains_absolute())) block = block->parent;
  return block;
}

Box* Box::container() const {
  Box* box = is_out_of_flow ? containing_block() : parent;
  while (box && !box->has_rect()) box = box->parent;
  return box;
}

bool Box::is_fixed_to_viewport() const {
  return is_out_of_flow && style->position() == css::Position::kFixed &&
         containing_block()->kind == BoxKind::kViewport;
}

std::span<const Fragment> Box::fragments() const {
  if (!paragraph) return {};
  return paragraph->fragments;
}

std::string_view Box::text() const {
  if (node) return dom::AsText(node)->data();
  return rare ? std::string_view(rare->text) : std::string_view();
}

RareData& Box::EnsureRare() {
  if (!rare) rare = std::make_unique<RareData>();
  return *rare;
}

}  // namespace layout
