#pragma once

#include "renderer_proc/dom/node_filter.h"

namespace dom {

// A cursor in the tree of those nodes that pass its filter. A node that is skipped shows its
// children in its place; one that is rejected hides them.
class TreeWalker : public Traverser {
 public:
  static const script::Interface<TreeWalker> kInterface;
  using Traverser::Traverser;

  void Trace(script::Tracer& tracer) const override;

 private:
  enum class Direction { kForward, kBack };
  static void Declare(script::Members& members);
  static Node* ChildOf(const Node& node, Direction direction);
  static Node* SiblingOf(const Node& node, Direction direction);

  Node* ParentNode();
  Node* TraverseChildren(Direction direction);
  Node* TraverseSiblings(Direction direction);
  Node* PreviousNode();
  Node* NextNode();

  Node* current_ = &root();
};

}  // namespace dom
