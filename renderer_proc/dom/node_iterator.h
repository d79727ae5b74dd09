#pragma once

#include "renderer_proc/dom/node_filter.h"

namespace dom {

// A place between two nodes in tree order, which survives their removal.
class NodeIterator : public Traverser {
 public:
  static const script::Interface<NodeIterator> kInterface;
  using Traverser::Traverser;

  void WillRemove(const Node& node);
  void Trace(script::Tracer& tracer) const override;

 private:
  static void Declare(script::Members& members);
  Node* Traverse(bool forward);

  Node* reference_ = &root();
  bool is_before_reference_ = true;
};

}  // namespace dom
