#include "renderer_proc/css/cascade/invalidator.h"

#include <algorithm>

#include "base/strings.h"
#include "renderer_proc/css/cascade/element_style.h"
#include "renderer_proc/css/cascade/hints.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/traversal.h"

namespace css {
namespace {

using dom::Element;

bool DependsOn(const Element& element, Dependency what) {
  const ElementStyle* data = ElementStyle::Find(&element);
  return data && data->DependsOn(what);
}

bool ShowsChildren(const Element* element) {
  const ElementStyle* data = ElementStyle::Find(element);
  return data && data->shows_children();
}

}  // namespace

// ---- Marks ----

// Leaves a trail from the root, so that the update visits nothing else.
void Invalidator::Queue(Element& element) {
  for (Element* each = &element;
       !std::exchange(ElementStyle::Of(*each).state.work.is_queued, true);) {
    Element* parent = dom::FlatParentElement(*each);
    if (!parent) return client_.DidMarkDirty();
    ElementStyle::Work& above = ElementStyle::Of(*parent).state.work;
    ++above.queued_children;
    above.last_queued_child = each;
    each = parent;
  }
}

// An element whose parent has no style, or hides it, is styled when that changes.
void Invalidator::MarkDirty(Element& element) {
  const dom::Node* parent = dom::FlatParent(element);
  if (!reaches_ || !parent || !(parent->is_document() || ShowsChildren(dom::AsElement(parent))))
    return;
  ElementStyle::Of(element).state.work.is_dirty = true;
  Queue(element);
}

void Invalidator::MarkBelow(Element& element, const Targets& targets) {
  if (targets.empty() || !ShowsChildren(&element) || !dom::FlatFirstElementChild(element)) return;
  // A host's children may be at any depth of the flat tree.
  const Targets* wanted = dom::ShadowRootOf(element) ? &Targets::Everything() : &targets;
  std::vector<const Targets*>& pending = ElementStyle::Of(element).state.work.targets;
  if (std::ranges::find(pending, wanted) == pending.end()) pending.push_back(wanted);
  Queue(element);
}

void Invalidator::MarkSibling(Element& sibling, const Targets& beside) {
  if (beside.children.Contains(sibling)) MarkDirty(sibling);
  if (!beside.descendants.empty()) MarkBelow(sibling, beside);
}

void Invalidator::MarkFollowing(Element* first, int count, const Targets& beside) {
  for (Element* each = first; each && count > 0; each = each->NextElementSibling(), --count) {
    MarkSibling(*each, beside);
  }
}

void Invalidator::MarkDocument(const dom::Node& any) {
  Element& root = *any.document().document_element();
  MarkDirty(root);
  MarkBelow(root, Targets::Everything());
}

void Invalidator::MarkAnchorsAbove(Element& element) {
  for (Element* each = &element; each; each = each->parent_element()) {
    if (DependsOn(*each, Dependency::kAnchor)) DidChangeKey(*each, Key::kHas);
    if (DependsOn(*each, Dependency::kSiblingsOfAnchor)) MarkBelow(*each, Targets::Everything());
  }
}

void Invalidator::DidChangeKey(Element& element, Key key) {
  const Reach* reach = reaches_ ? reaches_->Find(key) : nullptr;
  if (!reach) return;
  // A nested rule can put one :has() inside another.
  if (reach->everything || (reach->is_inside_has && key == Key::kHas)) return MarkDocument(element);
  if (reach->self) MarkDirty(element);
  MarkBelow(element, reach->below);
  if (reach->sibling_count != Reach::kAllSiblings) {
    if (reach->sibling_count > 0)
      MarkFollowing(element.NextElementSibling(), reach->sibling_count, reach->beside);
  } else if (Element* parent = dom::ParentOrHostElement(element)) {
    // One pass over the children at the update costs less than one for each change.
    MarkBelow(*parent, reach->beside);
  }
  if (reach->is_inside_has) MarkAnchorsAbove(element);
}

// ---- Attributes and states ----

void Invalidator::DidChangeAttribute(Element& element, dom::Atom name,
                                     const std::string* old_value) {
  if (name == "media"_atom) client_.DidChangeMediaAttribute(element);
  if (!reaches_) return;
  const std::string_view old_text = old_value ? *old_value : std::string_view();
  DidChangeKey(element, AttributeKey(name));
  if (name == "class"_atom) {
    DidChangeClasses(element, old_text);
  } else if (name == "id"_atom) {
    DidChangeKey(element, IdKey(dom::Atom::Find(old_text)));
    DidChangeKey(element, IdKey(element.id()));
  } else if (name == "style"_atom || name == "placeholder"_atom) {
    MarkDirty(element);
  } else if (IsHintAttribute(element, name)) {
    MarkDirty(element);
    if (element.Is("table"_atom)) MarkBelow(element, Targets::Everything());
  }
  const ElementStyle* data = ElementStyle::Find(&element);
  if (data && data->state.uses_attr) MarkDirty(element);
}

void Invalidator::DidSetIndependentProperty(Element& element) {
  ElementStyle::State& state = ElementStyle::Of(element).state;
  if (!reaches_ || !state.style || !state.inline_style_wins || state.uses_attr) {
    return DidChangeAttribute(element, "style"_atom, nullptr);
  }
  DidChangeKey(element, AttributeKey("style"_atom));
  state.work.has_independent_change = true;
  Queue(element);
}

void Invalidator::DidChangeClasses(Element& element, std::string_view old_value) {
  absl::InlinedVector<dom::Atom, 8> before;
  for (const std::string_view name : base::SplitOnWhitespace(old_value)) {
    before.push_back(dom::Atom::Find(name));
    if (!element.HasClass(before.back())) DidChangeKey(element, ClassKey(before.back()));
  }
  for (const dom::Atom name : element.classes()) {
    if (std::ranges::find(before, name) == before.end()) DidChangeKey(element, ClassKey(name));
  }
}

void Invalidator::DidChangeState(Element& element, dom::State state) {
  DidChangeKey(element, StateKey(state));
}

// ---- The tree ----

void Invalidator::DidInsert(dom::Node& node) {
  if (!reaches_) return;
  Element* element = dom::AsElement(&node);
  if (element) MarkDirty(*element);
  if (element) DidChangeTopOfShadowTree(*node.parent());
  Element* parent = node.parent_element();
  if (parent) DidChangeChildren(*parent);
  if (parent && element)
    DidChangeChildElements(*parent, node.previous_sibling(), node.next_sibling());
}

void Invalidator::DidRemove(dom::Node& node, dom::Node& old_parent, dom::Node* old_previous_sibling,
                            dom::Node* old_next_sibling) {
  Element* element = dom::AsElement(&node);
  Element* parent = dom::AsElement(&old_parent);
  if (ElementStyle::Find(element)) ForgetStyles(*element);
  if (reaches_ && element) DidChangeTopOfShadowTree(old_parent);
  if (!reaches_ || !parent) return;
  DidChangeChildren(*parent);
  if (element) DidChangeChildElements(*parent, old_previous_sibling, old_next_sibling);
}

void Invalidator::WillRemove(dom::Node& node) {
  ElementStyle* data = ElementStyle::Find(dom::AsElement(&node));
  Element* parent = dom::FlatParentElement(node);
  if (!data || !parent || !std::exchange(data->state.work.is_queued, false)) return;
  ElementStyle::Work& above = ElementStyle::Of(*parent).state.work;
  --above.queued_children;
  if (above.last_queued_child == &node) above.last_queued_child = nullptr;
}

void Invalidator::WillLeaveFlatTree(dom::Node& node) {
  WillRemove(node);
  ForgetStyles(node);
}

void Invalidator::DidEnterFlatTree(dom::Node& node) {
  if (Element* element = dom::AsElement(&node)) MarkDirty(*element);
}

// A shadow root is no element, and so keeps no note of what its children depend on.
void Invalidator::DidChangeTopOfShadowTree(const dom::Node& parent) {
  const dom::ShadowRoot* root = dom::ContainingShadowRoot(parent);
  if (root == &parent && reaches_->Find(Key::kStructure))
    MarkBelow(*root->host(), Targets::Everything());
}

void Invalidator::ForgetStyles(dom::Node& root) {
  for (const dom::Node& node : dom::FlatInclusiveDescendants(root)) {
    Element* each = dom::AsElement(&node);
    ElementStyle* data = ElementStyle::Find(each);
    if (!data) continue;
    if (data->state.is_animated) client_.DidRemoveAnimated(*each);
    data->state = {};
  }
}

void Invalidator::DidChangeText(dom::CharacterData& node) {
  if (Element* parent = node.parent_element()) DidChangeChildren(*parent);
}

void Invalidator::DidChangeChildren(Element& parent) {
  if (DependsOn(parent, Dependency::kEmpty)) DidChangeKey(parent, Key::kEmpty);
}

// An element has come or gone between `previous` and `next`.
void Invalidator::DidChangeChildElements(Element& parent, dom::Node* previous, dom::Node* next) {
  if (reaches_->Find(Key::kHas)) MarkAnchorsAbove(parent);
  const bool on_earlier = DependsOn(parent, Dependency::kEarlierSiblings);
  const bool on_later = DependsOn(parent, Dependency::kLaterSiblings);
  if (!on_earlier && !on_later && !DependsOn(parent, Dependency::kNeighbours)) return;
  const Reach* reach = reaches_->Find(Key::kStructure);
  if (!reach) return;
  if (reach->everything) return MarkDocument(parent);
  Element* before = !previous || previous->is_element() ? dom::AsElement(previous)
                                                        : previous->PreviousElementSibling();
  Element* after = !next || next->is_element() ? dom::AsElement(next) : next->NextElementSibling();
  if ((on_earlier && after) || (on_later && before)) return MarkBelow(parent, reach->beside);
  if (before) MarkSibling(*before, reach->beside);
  MarkFollowing(after, reaches_->longest_sibling_chain(), reach->beside);
}

}  // namespace css
