#include "renderer_proc/dom/slots.h"

#include "absl/container/flat_hash_set.h"
#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/dom/mutation_observer.h"
#include "renderer_proc/dom/rare_data.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/tree_observer.h"

namespace dom {
namespace {

bool IsSlot(const Node& node) {
  return IsHtmlElement(&node, "slot"_atom) && ContainingShadowRoot(node);
}

bool HasSlot(const Node& subtree) {
  for (const Element& element : InclusiveDescendantElements(subtree)) {
    if (element.Is("slot"_atom)) return true;
  }
  return false;
}

void Tell(void (TreeObserver::*change)(Node&), Node& node) {
  if (!node.is_connected()) return;
  for (TreeObserver* observer : node.document().observers()) (observer->*change)(node);
}

// A slot shows its own children only while nothing is assigned to it.
void Assign(Node& node, Element* slot) {
  Element* old = AssignedSlot(node);
  if (old == slot) return;
  if (old) {
    Tell(&TreeObserver::WillLeaveFlatTree, node);
    node.rare_data()->assigned_slot = nullptr;
    if (--old->rare_data()->assigned_count == 0) {
      for (Node& child : Children(*old)) Tell(&TreeObserver::DidEnterFlatTree, child);
    }
    SignalSlotChange(*old);
  }
  if (!slot) return;
  if (slot->rare_data()->assigned_count == 0) HideChildren(*slot);
  ++slot->rare_data()->assigned_count;
  node.EnsureRareData().assigned_slot = slot;
  Tell(&TreeObserver::DidEnterFlatTree, node);
  SignalSlotChange(*slot);
}

// DOM's "find a slot". Null too if the node's parent is no host.
Element* FindSlot(const Node& node) {
  const ShadowRoot* root = node.parent() ? ShadowRootOf(*node.parent()) : nullptr;
  const Element* element = AsElement(&node);
  if (!root || !(element || node.is_text())) return nullptr;
  const auto found = root->slots.find(element ? element->GetAttribute("slot"_atom) : "");
  return found == root->slots.end() ? nullptr : found->second;
}

void AssignByName(Node& node) { Assign(node, FindSlot(node)); }

// DOM's "assign slottables for a tree".
void AssignAll(ShadowRoot& root) {
  root.slots.clear();
  for (Element& element : DescendantElements(root)) {
    if (element.Is("slot"_atom)) root.slots.emplace(element.GetAttribute("name"_atom), &element);
  }
  // The slots hear of the change in tree order.
  absl::flat_hash_set<const Element*> changing;
  for (const Node& child : Children(*root.host())) {
    if (FindSlot(child) != AssignedSlot(child))
      changing.insert({FindSlot(child), AssignedSlot(child)});
  }
  for (Element& element : DescendantElements(root)) {
    if (changing.contains(&element)) SignalSlotChange(element);
  }
  for (Node& child : Children(*root.host())) AssignByName(child);
}

void SetContainingRoot(const Node& subtree, ShadowRoot* root) {
  for (Node& node : InclusiveDescendants(subtree)) {
    node.EnsureRareData().containing_shadow_root = root;
  }
}

void SignalIfFallbackChanged(Node& parent) {
  if (IsSlot(parent) && parent.rare_data()->assigned_count == 0) SignalSlotChange(parent);
}

}  // namespace

Element* AssignedSlot(const Node& node) {
  return node.rare_data() ? node.rare_data()->assigned_slot : nullptr;
}

std::vector<Node*> AssignedNodes(const Element& slot, bool flatten) {
  std::vector<Node*> nodes;
  if (!IsSlot(slot) || (!flatten && slot.rare_data()->assigned_count == 0)) return nodes;
  for (Node* node = FlatFirstChild(slot); node;) {
    const bool goes_inside = flatten && IsSlot(*node);
    if (!goes_inside && (node->is_element() || node->is_text())) nodes.push_back(node);
    node = goes_inside ? NextInFlatTree(*node, &slot) : FlatNextSkippingChildren(*node, &slot);
  }
  return nodes;
}

void DidLinkForSlots(Node& node) {
  if (ShadowRoot* root = ContainingShadowRoot(*node.parent())) SetContainingRoot(node, root);
  AssignByName(node);
  SignalIfFallbackChanged(*node.parent());
}

void DidInsertForSlots(Node& node) {
  ShadowRoot* root = ContainingShadowRoot(node);
  if (root && HasSlot(node)) AssignAll(*root);
}

void WillRemoveForSlots(Node& node) {
  Assign(node, nullptr);
  SignalIfFallbackChanged(*node.parent());
  const ShadowRoot* root = ContainingShadowRoot(node);
  if (!root || !HasSlot(node)) return;
  for (Node& child : Children(*root->host())) {
    if (node.Contains(AssignedSlot(child))) Assign(child, nullptr);
  }
}

void DidRemoveForSlots(Node& node, const Node& old_parent) {
  ShadowRoot* root = ContainingShadowRoot(old_parent);
  if (!root) return;
  SetContainingRoot(node, nullptr);
  if (HasSlot(node)) AssignAll(*root);
}

void DidChangeAttributeForSlots(Element& element, Atom name) {
  if (name == "slot"_atom) AssignByName(element);
  if (name == "name"_atom && IsSlot(element)) AssignAll(*ContainingShadowRoot(element));
}

void HideChildren(const Node& parent) {
  for (Node& child : Children(parent)) Tell(&TreeObserver::WillLeaveFlatTree, child);
}

}  // namespace dom
