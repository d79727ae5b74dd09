#include "renderer_proc/dom/flat_tree.h"

#include "absl/container/flat_hash_set.h"
#include "renderer_proc/dom/rare_data.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/slots.h"

namespace dom {
namespace {

// `node` itself, or the first of its later siblings that has this slot.
Node* FirstAssignedFrom(Node* node, const Node& slot) {
  while (node && AssignedSlot(*node) != &slot) node = node->next_sibling();
  return node;
}

}  // namespace

Node* internal::FlatParent(const Node& node) {
  Node& parent = *node.parent();
  const RareData& data = *parent.rare_data();
  if (data.shadow_root) return AssignedSlot(node);
  if (data.containing_shadow_root == &parent) return data.containing_shadow_root->host();
  return data.assigned_count > 0 ? nullptr : &parent;
}

Node* internal::FlatFirstChild(const Node& node) {
  const RareData& data = *node.rare_data();
  if (data.shadow_root) return data.shadow_root->first_child();
  if (data.assigned_count == 0) return node.first_child();
  return FirstAssignedFrom(data.containing_shadow_root->host()->first_child(), node);
}

Node* internal::FlatNextSibling(const Node& node) {
  const Element* slot = AssignedSlot(node);
  return slot ? FirstAssignedFrom(node.next_sibling(), *slot) : node.next_sibling();
}

Node* FlatNextSkippingChildren(const Node& node, const Node* root) {
  for (const Node* each = &node; each && each != root; each = FlatParent(*each)) {
    if (Node* next = FlatNextSibling(*each)) return next;
  }
  return nullptr;
}

bool FlatContains(const Node& ancestor, const Node* node) {
  while (node && node != &ancestor) node = FlatParent(*node);
  return node != nullptr;
}

Node* FlatCommonAncestor(const Node& a, const Node& b) {
  absl::flat_hash_set<const Node*> above_a;
  for (const Node* each = &a; each; each = FlatParent(*each)) above_a.insert(each);
  const Node* each = &b;
  while (each && !above_a.contains(each)) each = FlatParent(*each);
  return const_cast<Node*>(each);
}

}  // namespace dom
