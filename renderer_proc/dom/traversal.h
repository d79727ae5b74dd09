#pragma once

#include "renderer_proc/dom/element.h"

// Walks a tree in tree order without recursion. A null `root` means the whole tree.
namespace dom {

inline Node* NextSkippingChildren(const Node& node, const Node* root) {
  for (const Node* each = &node; each && each != root; each = each->parent()) {
    if (each->next_sibling()) return each->next_sibling();
  }
  return nullptr;
}

inline Node* NextInTree(const Node& node, const Node* root) {
  return node.first_child() ? node.first_child() : NextSkippingChildren(node, root);
}

inline Element* NextElementInTree(const Node& node, const Node* root) {
  Node* next = NextInTree(node, root);
  while (next && !next->is_element()) next = NextInTree(*next, root);
  return static_cast<Element*>(next);
}

Node& LastInclusiveDescendant(const Node& node);
// Reaches `root` itself last.
Node* PreviousInTree(const Node& node, const Node* root);

// Whether `a` comes before `b`. They must be in one tree.
bool Precedes(const Node& a, const Node& b);
// Null if they are in different trees.
Node* CommonAncestor(const Node& a, const Node& b);
uint32_t IndexOf(const Node& node);
Node* ChildAt(const Node& parent, uint32_t index);

// For range-based loops, during which the tree must not change.
template <typename T, T* (*kNext)(const Node&, const Node*)>
class Walk {
 public:
  Walk(T* first, const Node* root) : node_(first), root_(root) {}
  Walk begin() const { return *this; }
  std::nullptr_t end() const { return nullptr; }
  bool operator==(std::nullptr_t) const { return node_ == nullptr; }
  T& operator*() const { return *node_; }
  void operator++() { node_ = kNext(*node_, root_); }

 private:
  T* node_;
  const Node* root_;
};

namespace internal {
inline Node* NextSibling(const Node& node, const Node* /*root*/) { return node.next_sibling(); }
inline Element* NextElementSibling(const Node& node, const Node* /*root*/) {
  return node.NextElementSibling();
}
}  // namespace internal

inline Walk<Node, internal::NextSibling> Children(const Node& parent) {
  return {parent.first_child(), nullptr};
}
inline Walk<Element, internal::NextElementSibling> ChildElements(const Node& parent) {
  return {parent.FirstElementChild(), nullptr};
}
inline Walk<Node, NextInTree> InclusiveDescendants(const Node& root) {
  return {const_cast<Node*>(&root), &root};
}
inline Walk<Element, NextElementInTree> DescendantElements(const Node& root) {
  return {NextElementInTree(root, &root), &root};
}
inline Walk<Element, NextElementInTree> InclusiveDescendantElements(const Node& root) {
  return {root.is_element() ? AsElement(&root) : NextElementInTree(root, &root), &root};
}

// The nearest of `node` and its ancestors that is the HTML element of that name.
Element* ClosestHtmlElement(const Node* node, Atom local_name);
Element* FirstHtmlChild(const Node* parent, Atom local_name);

}  // namespace dom
