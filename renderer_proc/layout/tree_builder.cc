#include "renderer_proc/layout/tree_builder.h"

#include "base/strings.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/layout/anonymous_boxes.h"
#include "renderer_proc/layout/box_layout.h"
#include "renderer_proc/layout/box_style.h"
#include "renderer_proc/layout/element_content.h"
#include "renderer_proc/layout/generated_content.h"
#include "renderer_proc/layout/overflow.h"

namespace layout {
namespace {

using css::Change;
using css::Display;
using css::Pseudo;

// Layout and paint recurse. A deeper element gets no box, as if it had `display: contents`, and
// its text still shows. Chromium's parser flattens at 512.
constexpr int kMaxDepth = 600;

bool IsRendered(const css::StylePtr& style) { return style && style->display() != Display::kNone; }

// Marks the old children, and lists them with the wrappers that they are in.
void Unclaim(const Box& parent, std::vector<Box*>& old) {
  for (Box* child : parent.children) {
    child->is_unclaimed = true;
    old.push_back(child);
    if (child->is_wrapper) Unclaim(*child, old);
  }
}

void MoveLegendFirst(std::vector<Box*>& boxes) {
  const auto legend = std::ranges::find_if(boxes, [](const Box* box) {
    return dom::IsHtmlElement(box->node, "legend"_atom) && box->pseudo == Pseudo::kNone &&
           box->is_in_flow() && !box->is_inline_level;
  });
  for (Box* box : boxes) {
    const bool is_legend = legend != boxes.end() && box == *legend;
    if (is_legend == (box->role == Role::kLegend)) continue;
    box->role = is_legend ? Role::kLegend : Role::kNone;
    ApplyStyle(*box);
    MarkStyleDirty(*box);
  }
  if (legend != boxes.end()) std::rotate(boxes.begin(), legend, legend + 1);
}

}  // namespace

Box* TreeBuilder::BoxOf(const dom::Element& element, Pseudo pseudo) const {
  if (pseudo == Pseudo::kNone) return element.layout_box();
  const auto found = pseudo_boxes_.find({&element, pseudo});
  return found == pseudo_boxes_.end() ? nullptr : found->second;
}

void TreeBuilder::Rebuild(Box& viewport) {
  if (stale_.empty()) return;
  // Outer boxes first, as they may find that inner ones are no longer wanted.
  std::ranges::stable_sort(stale_, {}, &Box::depth);
  for (Box* box : std::exchange(stale_, {})) {
    if (!box->is_dead && box->needs_children) BuildChildren(*box);
  }
  for (const Box* box : std::exchange(garbage_, {})) delete box;
  if (uses_counters_) UpdateCountersAndQuotes(viewport);
  last_covered_ = nullptr;
}

void TreeBuilder::BuildChildren(Box& box) {
  box.needs_children = false;
  std::vector<Box*> old;
  Unclaim(box, old);
  Collection collection{box, {}, box.kind == BoxKind::kInline};
  if (box.pseudo != Pseudo::kNone) {
    collection.boxes = NewGeneratedChildren(box);
    uses_counters_ |= UsesCounters(*box.style);
  } else if (HasOwnContent(box)) {
    for (Box* child : old) Kill(*child);
    collection.boxes = NewOwnContent(box);
    for (Box* child : collection.boxes) scrollers_.Sync(*child);
  } else {
    CollectChildren(collection);
  }
  AdoptChildren(box, std::move(collection.boxes));

  for (Box* child : old) {
    if (!child->is_unclaimed) continue;
    if (child->is_wrapper) child->children.clear();
    Kill(*child);
    garbage_.push_back(child);
  }
}

void TreeBuilder::CollectChildren(Collection& collection) {
  Box& box = collection.parent;
  dom::Element* element = dom::AsElement(box.node);
  collection.boxes.reserve(box.node->child_count());
  if (!element) return CollectDescendants(collection, *box.node);

  if (box.style->display() == Display::kListItem && box.role <= Role::kBody)
    CollectPseudo(collection, *element, Pseudo::kMarker);
  CollectPseudo(collection, *element, Pseudo::kBefore);
  if (element->Is("details"_atom) && !element->HasAttribute("open"_atom)) {
    dom::Element* summary = dom::FirstHtmlChild(element, "summary"_atom);
    if (summary && CollectNode(collection, *summary)) CollectDescendants(collection, *summary);
  } else {
    CollectDescendants(collection, *element);
  }
  CollectPseudo(collection, *element, Pseudo::kAfter);
  if (box.role == Role::kFieldset && box.kind == BoxKind::kBlock) MoveLegendFirst(collection.boxes);
  NumberListItems(box, collection.boxes);
}

// Goes into the elements that have no box of their own, without recursion.
void TreeBuilder::CollectDescendants(Collection& collection, dom::Node& root) {
  for (dom::Node* node = dom::FlatFirstChild(root); node;) {
    if (CollectNode(collection, *node)) {
      CollectPseudo(collection, *dom::AsElement(node), Pseudo::kBefore);
      if (dom::FlatFirstChild(*node)) {
        node = dom::FlatFirstChild(*node);
        continue;
      }
      CollectPseudo(collection, *dom::AsElement(node), Pseudo::kAfter);
    }
    while (!dom::FlatNextSibling(*node) && dom::FlatParent(*node) != &root) {
      node = dom::FlatParent(*node);
      CollectPseudo(collection, *dom::AsElement(node), Pseudo::kAfter);
    }
    node = dom::FlatNextSibling(*node);
  }
}

// Returns true if the node's children take its place.
bool TreeBuilder::CollectNode(Collection& collection, dom::Node& node) {
  dom::Element* element = dom::AsElement(&node);
  if (!element) {
    if (node.is_text()) CollectText(collection, node);
    return false;
  }
  if (Box* box = node.layout_box()) {
    Add(collection, *box);
    return false;
  }
  const css::StylePtr& style = css::StyleOf(*element);
  if (!IsRendered(style)) return false;
  if (collection.parent.kind == BoxKind::kTableColumn &&
      style->display() != Display::kTableColumn) {
    return false;
  }
  const Role role = RoleOf(*element);
  const BoxKind kind = KindOf(*element, role, style->display());
  if (style->display() == Display::kContents) return kind == BoxKind::kBlock;
  if (collection.parent.depth >= kMaxDepth) return has_flattened_ = true;

  Box& box = *new Box(kind, &node, style);
  box.role = role;
  node.set_layout_box(&box);
  ReadElement(Attach(collection, box));
  BuildChildren(box);
  return false;
}

void TreeBuilder::CollectText(Collection& collection, dom::Node& text) {
  const std::string& data = dom::AsText(&text)->data();
  const Box& parent = collection.parent;
  if (data.empty() || parent.kind == BoxKind::kTableColumn) return;
  const css::StylePtr& style = css::StyleOf(*dom::FlatParentElement(text));
  // The white space that only indents the source would make a box in every other place.
  if (!collection.keeps_spaces && data.find_first_not_of(base::kWhitespace) == std::string::npos &&
      (style->white_space_collapse() == css::WhiteSpaceCollapse::kCollapse ||
       (parent.kind != BoxKind::kBlock && parent.kind != BoxKind::kInline))) {
    return;
  }
  if (Box* box = text.layout_box()) return Add(collection, *box);
  text.set_layout_box(&Attach(collection, *new Box(BoxKind::kText, &text, style)));
}

void TreeBuilder::CollectPseudo(Collection& collection, dom::Element& element, Pseudo pseudo) {
  if (collection.parent.kind == BoxKind::kTableColumn) return;
  const bool is_marker = pseudo == Pseudo::kMarker;
  if (!is_marker && !IsRendered(css::StyleOf(element, pseudo))) return;
  if (Box* box = BoxOf(element, pseudo)) return Add(collection, *box);
  const css::StylePtr style = is_marker ? MarkerStyle(element) : css::StyleOf(element, pseudo);
  if (!style || KindFor(style->display()) == BoxKind::kTableColumn) return;
  Box& box = *new Box(KindFor(style->display()), &element, style);
  box.pseudo = pseudo;
  if (is_marker && box.has_rect()) box.role = Role::kOutsideMarker;
  pseudo_boxes_[{&element, pseudo}] = &box;
  BuildChildren(Attach(collection, box));
}

void TreeBuilder::Add(Collection& collection, Box& box) {
  box.is_unclaimed = false;
  collection.boxes.push_back(&box);
  if (box.is_in_flow()) collection.keeps_spaces = box.is_inline_level;
}

Box& TreeBuilder::Attach(Collection& collection, Box& box) {
  box.parent = &collection.parent;
  box.depth = collection.parent.depth + 1;
  ApplyStyle(box);
  scrollers_.Sync(box);
  Add(collection, box);
  return box;
}

void TreeBuilder::Kill(Box& box) {
  if (box.is_dead) return;
  for (Box* child : box.children) Kill(*child);
  scrollers_.Release(box);
  if (box.pseudo != Pseudo::kNone) {
    pseudo_boxes_.erase({box.node, box.pseudo});
  } else if (box.node) {
    box.node->set_layout_box(nullptr);
  }
  box.node = nullptr;
  box.is_dead = true;
}

void TreeBuilder::Detach(dom::Node& root) {
  last_covered_ = nullptr;
  for (dom::Node* node = &root; node;) {
    const dom::Element* element = dom::AsElement(node);
    if (Box* box = node->layout_box()) {
      Kill(*box);
    } else if (element) {
      for (const Pseudo pseudo : {Pseudo::kBefore, Pseudo::kAfter}) {
        if (Box* generated = BoxOf(*element, pseudo)) Kill(*generated);
      }
      node = dom::NextInFlatTree(*node, &root);
      continue;
    }
    node = dom::FlatNextSkippingChildren(*node, &root);
  }
}

void TreeBuilder::MarkStale(Box& box) {
  if (box.needs_children) return;
  box.needs_children = true;
  stale_.push_back(&box);
}

bool TreeBuilder::ChildrenDidChange(dom::Node& parent) {
  for (dom::Node* node = &parent; node != last_covered_; node = dom::FlatParent(*node)) {
    if (Box* box = node->layout_box()) {
      MarkStale(*box);
      break;
    }
    // Any other element without a box is hidden, or is new and will have all its children made.
    const css::StylePtr& style = css::StyleOf(*dom::AsElement(node));
    if (!IsRendered(style) || (style->display() != Display::kContents && !has_flattened_)) {
      return false;
    }
  }
  if (!parent.layout_box()) last_covered_ = &parent;
  return true;
}

void TreeBuilder::ElementDidChange(dom::Element& element) {
  Box* box = element.layout_box();
  if (!box || !css::StyleOf(element)) return;
  if (box->role != Role::kLegend && RoleOf(element) != box->role) {
    Kill(*box);
    ChildrenDidChange(*dom::FlatParent(element));
    return;
  }
  if (ReadElement(*box)) MarkStyleDirty(*box);
  if (box->kind == BoxKind::kBlock && HasOwnContent(*box)) MarkStale(*box);
}

void TreeBuilder::ReplaceBoxes(const css::StyleChange& change) {
  const bool is_own = change.pseudo == Pseudo::kNone;
  if (Box* box = BoxOf(change.element, change.pseudo)) {
    Kill(*box);
  } else if (is_own && change.before && change.before->display() == Display::kContents) {
    Detach(change.element);
  }
  // An item is numbered by its list.
  if (is_own || change.pseudo == Pseudo::kMarker)
    ChildrenDidChange(*dom::FlatParent(change.element));
  if (!is_own) ChildrenDidChange(change.element);
}

void TreeBuilder::StyleDidChange(const css::StyleChange& change) {
  dom::Element& element = change.element;
  if (change.pseudo == Pseudo::kPlaceholder) return ElementDidChange(element);
  if (change.needs == Change::kBoxes) return ReplaceBoxes(change);
  Box* box = BoxOf(element, change.pseudo);
  if (box) {
    const bool is_marker = change.pseudo == Pseudo::kMarker;
    if (change.needs >= Change::kLayout && change.before->order() != change.after->order()) {
      ChildrenDidChange(change.pseudo == Pseudo::kNone ? *dom::FlatParent(element) : element);
    }
    SetStyle(*box, is_marker ? MarkerStyle(element) : change.after, change.needs);
  }
  const bool inherited_differ = InheritedValuesDiffer(*change.before, *change.after);
  if (box && inherited_differ) PassOnInherited(*box, change.needs);
  if (change.pseudo != Pseudo::kNone) return;
  if (inherited_differ || change.needs >= Change::kLayout) ElementDidChange(element);
  if (!inherited_differ) return;

  for (const dom::Node& child : dom::FlatChildren(element)) {
    Box* text = child.is_text() ? child.layout_box() : nullptr;
    if (text) SetStyle(*text, change.after, change.needs);
  }
  Box* marker =
      change.after->display() == Display::kListItem ? BoxOf(element, Pseudo::kMarker) : nullptr;
  if (marker && !css::StyleOf(element, Pseudo::kMarker)) {
    SetStyle(*marker, MarkerStyle(element), change.needs);
    PassOnInherited(*marker, change.needs);
  }
}

void TreeBuilder::SetStyle(Box& box, const css::StylePtr& style, Change needs) {
  // The marker of an item whose style has yet to be reported.
  if (!style) return;
  const bool contained_fixed = box.contains_fixed;
  box.style = style;
  ApplyStyle(box);
  scrollers_.Sync(box);
  if (needs >= Change::kLayout || box.contains_fixed != contained_fixed) {
    MarkStyleDirty(box);
  } else if (needs == Change::kMove && box.is_positioned) {
    box.is_settled = false;
    MarkContentDirty(*box.parent);
  } else {
    InvalidateOverflow(box);
  }
}

// To the boxes that have no style of their own.
void TreeBuilder::PassOnInherited(Box& box, Change needs) {
  for (Box* child : box.children) {
    if (child->node || child->is_dead) continue;
    if (child->is_wrapper) {
      SetStyle(*child, AnonymousStyle(box.style, child->style->display()), needs);
      PassOnInherited(*child, needs);
    } else if (!child->has_rect()) {
      SetStyle(*child, box.style, needs);
    }
  }
}

}  // namespace layout
