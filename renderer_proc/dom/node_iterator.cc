#include "renderer_proc/dom/node_iterator.h"

#include "renderer_proc/dom/traversal.h"
#include "script/bindings.h"

namespace dom {

const script::Interface<NodeIterator> NodeIterator::kInterface("NodeIterator", nullptr, Declare);

void NodeIterator::Declare(script::Members& members) {
  DeclareShared<NodeIterator>(members);
  members.Field("referenceNode", &NodeIterator::reference_);
  members.Field("pointerBeforeReferenceNode", &NodeIterator::is_before_reference_);
  members.Method("nextNode", [](NodeIterator& self) { return self.Traverse(true); });
  members.Method("previousNode", [](NodeIterator& self) { return self.Traverse(false); });
  // The standard says that it does nothing.
  members.Function("detach", [] {});
}

Node* NodeIterator::Traverse(bool forward) {
  const auto step = [&](const Node& from) {
    return forward ? NextInTree(from, &root()) : PreviousInTree(from, &root());
  };
  Node* node = is_before_reference_ == forward ? reference_ : step(*reference_);
  while (node && filter().Judge(*node) != NodeFilter::kAccept) node = step(*node);
  if (!node) return nullptr;
  is_before_reference_ = !forward;
  return reference_ = node;
}

void NodeIterator::WillRemove(const Node& node) {
  if (!node.Contains(reference_) || node.Contains(&root())) return;
  Node* next = is_before_reference_ ? NextSkippingChildren(node, &root()) : nullptr;
  is_before_reference_ = next != nullptr;
  reference_ = next ? next : PreviousInTree(node, &root());
}

void NodeIterator::Trace(script::Tracer& tracer) const {
  Traverser::Trace(tracer);
  tracer.Visit(reference_);
}

}  // namespace dom
