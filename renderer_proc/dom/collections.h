#pragma once

#include <functional>
#include <string>
#include <vector>

#include "renderer_proc/dom/element.h"

namespace dom {

// Says which elements belong to a live collection. It must hold no Object.
using ElementFilter = std::function<bool(const Element&)>;

// What a filter looks at, and so which changes, beside those of the tree, make it look again.
enum class Depends {
  kOnNames,
  kOnClasses,
  kOnAttributes,  // id, name, href, type, form and for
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
  using Filter = ElementFilter;

  // node.children.
  static HtmlCollection& ChildrenOf(Node& node);
  // The elements inside `root` that pass `filter`. The same root and `key` give the same object.
  static HtmlCollection& Of(Node& root, const std::string& key, Filter filter,
                            const script::Interface<HtmlCollection>& interface = kInterface,
                            Depends depends = Depends::kOnAttributes);
  static HtmlCollection& Of(Node& root, const std::string& key, Filter filter, Depends depends) {
    return Of(root, key, std::move(filter), kInterface, depends);
  }

  virtual size_t Length() = 0;
  // Null past the end.
  virtual Element* Item(size_t index) = 0;
  Element* NamedItem(std::string_view name);
};

// The same as HtmlCollection::Of, as a NodeList.
NodeList& LiveNodeList(Node& root, const std::string& key, ElementFilter filter);

}  // namespace dom
