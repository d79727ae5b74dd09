#include "renderer_proc/dom/tree_walker.h"

#include "renderer_proc/dom/traversal.h"
#include "script/bindings.h"

namespace dom {

const script::Interface<TreeWalker> TreeWalker::kInterface("TreeWalker", nullptr, Declare);

void TreeWalker::Declare(script::Members& members) {
  using Self = TreeWalker;
  using enum Direction;
  DeclareShared<Self>(members);
  members.Attribute(
      "currentNode", [](Self& self) { return self.current_; },
      [](Self& self, Node& node) { self.current_ = &node; });
  members.Method("parentNode", &Self::ParentNode);
  members.Method("firstChild", [](Self& self) { return self.TraverseChildren(kForward); });
  members.Method("lastChild", [](Self& self) { return self.TraverseChildren(kBack); });
  members.Method("previousSibling", [](Self& self) { return self.TraverseSiblings(kBack); });
  members.Method("nextSibling", [](Self& self) { return self.TraverseSiblings(kForward); });
  members.Method("previousNode", &Self::PreviousNode);
  members.Method("nextNode", &Self::NextNode);
}

Node* TreeWalker::ChildOf(const Node& node, Direction direction) {
  return direction == Direction::kForward ? node.first_child() : node.last_child();
}

Node* TreeWalker::SiblingOf(const Node& node, Direction direction) {
  return direction == Direction::kForward ? node.next_sibling() : node.previous_sibling();
}

Node* TreeWalker::ParentNode() {
  for (Node* node = current_; node != &root() && (node = node->parent());) {
    if (filter().Judge(*node) == NodeFilter::kAccept) return current_ = node;
  }
  return nullptr;
}

Node* TreeWalker::TraverseChildren(Direction direction) {
  for (Node* node = ChildOf(*current_, direction); node;) {
    const NodeFilter::Verdict verdict = filter().Judge(*node);
    if (verdict == NodeFilter::kAccept) return current_ = node;
    if (verdict == NodeFilter::kSkip && node->first_child()) {
      node = ChildOf(*node, direction);
      continue;
    }
    while (!SiblingOf(*node, direction)) {
      node = node->parent();
      if (!node || node == &root() || node == current_) return nullptr;
    }
    node = SiblingOf(*node, direction);
  }
  return nullptr;
}

Node* TreeWalker::TraverseSiblings(Direction direction) {
  if (current_ == &root()) return nullptr;
  for (Node* node = current_;;) {
    for (Node* next = SiblingOf(*node, direction); next;) {
      node = next;
      const NodeFilter::Verdict verdict = filter().Judge(*node);
      if (verdict == NodeFilter::kAccept) return current_ = node;
      const bool descend = verdict != NodeFilter::kReject && node->first_child();
      next = descend ? ChildOf(*node, direction) : SiblingOf(*node, direction);
    }
    node = node->parent();
    if (!node || node == &root() || filter().Judge(*node) == NodeFilter::kAccept) return nullptr;
  }
}

Node* TreeWalker::PreviousNode() {
  for (Node* node = current_; node != &root();) {
    NodeFilter::Verdict verdict = NodeFilter::kSkip;
    if (node->previous_sibling()) {
      node = node->previous_sibling();
      while ((verdict = filter().Judge(*node)) != NodeFilter::kReject && node->last_child()) {
        node = node->last_child();
      }
    } else {
      node = node->parent();
      if (!node) break;
      verdict = filter().Judge(*node);
    }
    if (verdict == NodeFilter::kAccept) return current_ = node;
  }
  return nullptr;
}

Node* TreeWalker::NextNode() {
  for (Node* node = NextInTree(*current_, &root()); node;) {
    const NodeFilter::Verdict verdict = filter().Judge(*node);
    if (verdict == NodeFilter::kAccept) return current_ = node;
    node = verdict == NodeFilter::kReject ? NextSkippingChildren(*node, &root())
                                          : NextInTree(*node, &root());
  }
  return nullptr;
}

void TreeWalker::Trace(script::Tracer& tracer) const {
  Traverser::Trace(tracer);
  tracer.Visit(current_);
}

}  // namespace dom
