#pragma once

#include "renderer_proc/dom/element.h"
#include "renderer_proc/dom/traversal.h"

// CSS Scoping's "flat tree", which is what is styled and shown. In it a host's children are those
// of its shadow root, and a slot's are the nodes assigned to it. Without shadow trees it is the
// DOM.
namespace dom {

namespace internal {
Node* FlatParent(const Node& node);
Node* FlatFirstChild(const Node& node);
Node* FlatNextSibling(const Node& node);
}  // namespace internal

// Null too for a node that is left out: a host's child with no slot, or a filled slot's own child.
inline Node* FlatParent(const Node& node) {
  return node.parent() && node.parent()->rare_data() ? internal::FlatParent(node) : node.parent();
}
inline Node* FlatFirstChild(const Node& node) {
  return node.rare_data() ? internal::FlatFirstChild(node) : node.first_child();
}
inline Node* FlatNextSibling(const Node& node, const Node* /*root*/ = nullptr) {
  return node.rare_data() ? internal::FlatNextSibling(node) : node.next_sibling();
}

inline Element* FlatParentElement(const Node& node) { return AsElement(FlatParent(node)); }
// `node` itself, or the first of its later siblings that is an element.
inline Element* FlatElementFrom(const Node* node) {
  while (node && !node->is_element()) node = FlatNextSibling(*node);
  return AsElement(node);
}
inline Element* FlatFirstElementChild(const Node& node) {
  return FlatElementFrom(FlatFirstChild(node));
}

Node* FlatNextSkippingChildren(const Node& node, const Node* root);
inline Node* NextInFlatTree(const Node& node, const Node* root) {
  Node* child = FlatFirstChild(node);
  return child ? child : FlatNextSkippingChildren(node, root);
}

inline Walk<Node, FlatNextSibling> FlatChildren(const Node& parent) {
  return {FlatFirstChild(parent), nullptr};
}
inline Walk<Node, NextInFlatTree> FlatInclusiveDescendants(const Node& root) {
  return {const_cast<Node*>(&root), &root};
}

// Whether `node` is `ancestor` or inside it.
bool FlatContains(const Node& ancestor, const Node* node);
// Null if there is none.
Node* FlatCommonAncestor(const Node& a, const Node& b);

}  // namespace dom
