#pragma once

#include <functional>
#include <string>
#include <vector>

#include "renderer_proc/dom/element.h"

namespace dom {

// A collection that follows the tree, and remembers what it found until that may have changed.
class LiveCache {
 public:
  virtual void Invalidate() = 0;

 protected:
  ~LiveCache() = default;
};

class NodeList : public script::Object {
 public:
  static const script::Interface<NodeList> kInterface;

  // A list that never changes. Something else must keep the nodes alive during this call.
  static NodeList& Static(std::vector<Node*> nodes);
  // node.childNodes.
  static NodeList& ChildrenOf(Node& node);

  virtual size_t Length() = 0;
  // Null past the end.
  virtual Node* Item(size_t index) = 0;
};

class HtmlCollection : public script::Object {
 public:
  static const script::Interface<HtmlCollection> kInterface;
  using Filter = std::function<bool(const Element&)>;

  // node.children.
  static HtmlCollection& ChildrenOf(Node& node);
  // The elements inside `root` that pass `filter`, which must hold no Object. It is asked again
  // after any change of the tree, or of a `class`, `id`, `name`, `href`, `type` or `form`
  // attribute. The same root and `key` give the same object.
  static HtmlCollection& Of(Node& root, const std::string& key, Filter filter,
                            const script::Interface<HtmlCollection>& interface = kInterface);

  virtual size_t Length() = 0;
  // Null past the end.
  virtual Element* Item(size_t index) = 0;
  Element* NamedItem(std::string_view name);
};

// The same as HtmlCollection::Of, as a NodeList.
NodeList& LiveNodeList(Node& root, const std::string& key, HtmlCollection::Filter filter);

}  // namespace dom
