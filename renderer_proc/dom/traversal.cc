#include "renderer_proc/dom/traversal.h"

#include <utility>

namespace dom {
namespace {

size_t DepthOf(const Node& node) {
  size_t depth = 0;
  for (const Node* each = node.parent(); each; each = each->parent()) ++depth;
  return depth;
}

// The inclusive ancestors of the two at the depth of the shallower.
std::pair<const Node*, const Node*> AtSameDepth(const Node* a, const Node* b) {
  size_t depth_a = DepthOf(*a);
  size_t depth_b = DepthOf(*b);
  for (; depth_a > depth_b; --depth_a) a = a->parent();
  for (; depth_b > depth_a; --depth_b) b = b->parent();
  return {a, b};
}

// Walks on from both at once, so that the cost is their distance or less.
bool SiblingPrecedes(const Node* a, const Node* b) {
  for (const Node *after_a = a, *after_b = b;;) {
    after_a = after_a->next_sibling();
    after_b = after_b->next_sibling();
    if (after_a == b || !after_b) return true;
    if (after_b == a || !after_a) return false;
  }
}

}  // namespace

Node& LastInclusiveDescendant(const Node& node) {
  Node* last = const_cast<Node*>(&node);
  while (last->last_child()) last = last->last_child();
  return *last;
}

Node* PreviousInTree(const Node& node, const Node* root) {
  if (&node == root) return nullptr;
  Node* sibling = node.previous_sibling();
  return sibling ? &LastInclusiveDescendant(*sibling) : node.parent();
}

bool Precedes(const Node& a, const Node& b) {
  auto [above_a, above_b] = AtSameDepth(&a, &b);
  if (above_a == above_b) return above_b != &b;
  while (above_a->parent() != above_b->parent()) {
    above_a = above_a->parent();
    above_b = above_b->parent();
  }
  return SiblingPrecedes(above_a, above_b);
}

Node* CommonAncestor(const Node& a, const Node& b) {
  auto [above_a, above_b] = AtSameDepth(&a, &b);
  while (above_a != above_b) {
    above_a = above_a->parent();
    above_b = above_b->parent();
  }
  return const_cast<Node*>(above_a);
}

uint32_t IndexOf(const Node& node) {
  if (node.parent() && !node.next_sibling()) return node.parent()->child_count() - 1;
  uint32_t index = 0;
  for (const Node* each = node.previous_sibling(); each; each = each->previous_sibling()) ++index;
  return index;
}

Node* ChildAt(const Node& parent, uint32_t index) {
  if (index >= parent.child_count()) return nullptr;
  Node* child = parent.first_child();
  for (; index > 0; --index) child = child->next_sibling();
  return child;
}

Element* ClosestHtmlElement(const Node* node, Atom local_name) {
  while (node && !IsHtmlElement(node, local_name)) node = node->parent();
  return AsElement(node);
}

Element* FirstHtmlChild(const Node* parent, Atom local_name) {
  Node* child = parent ? parent->first_child() : nullptr;
  while (child && !IsHtmlElement(child, local_name)) child = child->next_sibling();
  return AsElement(child);
}

}  // namespace dom
