#pragma once

#include <string>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/traversal.h"

namespace dom {

// DOM, "Shadow trees": a tree of its own that is shown in place of its host's children. Those
// appear where its <slot> elements are; see slots.h and flat_tree.h.
class ShadowRoot : public DocumentFragment {
 public:
  static const script::Interface<ShadowRoot> kInterface;

  struct Init {
    bool is_closed = false;
    bool delegates_focus = false;
    void ReadFrom(const script::Dictionary& options);
  };

  // attachShadow.
  static ShadowRoot& AttachTo(Element& host, const Init& init);

  ShadowRoot(Element& host, const Init& init);

  bool is_closed() const { return init_.is_closed; }
  bool delegates_focus() const { return init_.delegates_focus; }

  web::EventTarget* GetTheParent(const web::Event& event) override;
  Node& CloneInto(Document& document) const override;

  // The first slot of each name, which slots.h keeps right. Not traced: they are in this tree.
  absl::flat_hash_map<std::string, Element*> slots;

 private:
  Init init_;
};

// Null unless the node is a host.
ShadowRoot* ShadowRootOf(const Node& node);
// The root of the node's tree, if that is a shadow root.
ShadowRoot* ContainingShadowRoot(const Node& node);

// The parent, or at the top of a shadow tree its host.
Element* ParentOrHostElement(const Node& node);

// Tree order, with each host's shadow tree before its children.
Node* NextShadowIncluding(const Node& node, const Node* root);
inline Walk<Node, NextShadowIncluding> ShadowIncludingDescendants(const Node& root) {
  return {const_cast<Node*>(&root), &root};
}

// The first element with this id in the tree that `node` is in. Each tree has its own ids.
Element* GetElementByIdInTreeOf(const Node& node, Atom id);

// Gives script ShadowRoot, and the members of elements and text that go with it.
void InstallShadowTrees();

}  // namespace dom
