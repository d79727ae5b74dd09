#pragma once

#include <vector>

#include "renderer_proc/dom/collections.h"

namespace dom {

// What a live collection has found so far among the descendants of its root. It goes only as far
// as it is asked to, and starts again after a change that may concern it.
class ElementSearch : public script::Object {
 public:
  ElementSearch(Node& root, ElementFilter filter, Depends depends)
      : root_(root), filter_(std::move(filter)), depends_(depends) {}

  size_t Length();
  Element* Item(size_t index);

  // For the searches whose root has this data.
  static void RestartAll(RareData& data);
  static void DidChangeAttribute(const Element& element, Atom name);

  void Trace(script::Tracer& tracer) const override { tracer.Visit(root_); }

 private:
  void FindUpTo(size_t index);

  Node& root_;
  ElementFilter filter_;
  Depends depends_;
  bool has_begun_ = false;
  // Not traced: while these count, they are inside the root. Null once the search is over.
  Node* last_seen_ = nullptr;
  std::vector<Element*> found_;
};

}  // namespace dom
