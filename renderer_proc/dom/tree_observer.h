#pragma once

#include <string>

#include "renderer_proc/dom/element.h"

namespace dom {

class CharacterData;

// How style, layout and input learn that a document changed. Only nodes that are connected are
// reported, and a subtree once, by its root. An observer must not run script or change the tree.
class TreeObserver {
 public:
  virtual ~TreeObserver() = default;

  // Nodes of a fragment are reported one at a time, each as it takes its place.
  virtual void DidInsert(Node& /*node*/) {}
  // The node is still in its place.
  virtual void WillRemove(Node& /*node*/) {}
  virtual void DidRemove(Node& /*node*/, Node& /*old_parent*/, Node* /*old_previous_sibling*/,
                         Node* /*old_next_sibling*/) {}

  // A node that stays where it is in the DOM loses or gets its place in the flat tree.
  virtual void WillLeaveFlatTree(Node& /*node*/) {}
  virtual void DidEnterFlatTree(Node& /*node*/) {}

  // `name` is the local name, whatever the namespace; `old_value` is null if it was absent.
  virtual void DidChangeAttribute(Element& /*element*/, Atom /*name*/,
                                  const std::string* /*old_value*/) {}
  virtual void DidChangeText(CharacterData& /*node*/) {}
  virtual void DidChangeState(Element& /*element*/, State /*state*/) {}
  // What an image, a canvas or a form control shows has changed, and perhaps its natural size.
  virtual void DidChangeContent(Element& /*element*/) {}
};

}  // namespace dom
