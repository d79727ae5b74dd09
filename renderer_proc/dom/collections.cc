#include "renderer_proc/dom/collections.h"

#include "absl/container/flat_hash_set.h"
#include "renderer_proc/dom/element_search.h"
#include "renderer_proc/dom/rare_data.h"
#include "script/bindings.h"

namespace dom {
namespace {

class StaticNodeList final : public NodeList {
 public:
  explicit StaticNodeList(std::vector<Node*> nodes) : nodes_(std::move(nodes)) {}
  size_t Length() override { return nodes_.size(); }
  Node* Item(size_t index) override { return index < nodes_.size() ? nodes_[index] : nullptr; }
  void Trace(script::Tracer& tracer) const override { tracer.Visit(nodes_); }

 private:
  std::vector<Node*> nodes_;
};

// A node's children, or only its elements. It walks from the first, the last or the child that
// was last asked for, whichever is nearest, so a loop over it takes one step for each.
template <typename List, typename T, auto kCount, auto kFirst, auto kLast, auto kPrevious,
          auto kNext>
class ChildList final : public List {
 public:
  explicit ChildList(Node& parent) : parent_(parent) {}
  size_t Length() override { return (parent_.*kCount)(); }

  T* Item(size_t index) override {
    const size_t length = Length();
    if (index >= length) return nullptr;
    const uint64_t version = parent_.rare_data()->children_version;
    const size_t from_cursor = index > index_ ? index - index_ : index_ - index;
    if (!cursor_ || version != version_ || from_cursor > std::min(index, length - index)) {
      const bool from_start = index <= length / 2;
      cursor_ = from_start ? (parent_.*kFirst)() : (parent_.*kLast)();
      index_ = from_start ? 0 : length - 1;
      version_ = version;
    }
    for (; index_ < index; ++index_) cursor_ = (cursor_->*kNext)();
    for (; index_ > index; --index_) cursor_ = (cursor_->*kPrevious)();
    return cursor_;
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(parent_); }

 private:
  Node& parent_;
  T* cursor_ = nullptr;  // Not traced: it counts only while the version holds.
  size_t index_ = 0;
  uint64_t version_ = 0;
};
using ChildNodes = ChildList<NodeList, Node, &Node::child_count, &Node::first_child,
                             &Node::last_child, &Node::previous_sibling, &Node::next_sibling>;
using ChildElementList =
    ChildList<HtmlCollection, Element, &Node::child_element_count, &Node::FirstElementChild,
              &Node::LastElementChild, &Node::PreviousElementSibling, &Node::NextElementSibling>;

template <typename List>
class SearchResults final : public List {
 public:
  explicit SearchResults(ElementSearch& search) : search_(search) {}
  size_t Length() override { return search_.Length(); }
  Element* Item(size_t index) override { return search_.Item(index); }
  void Trace(script::Tracer& tracer) const override { tracer.Visit(search_); }

 private:
  ElementSearch& search_;
};

template <typename List>
List& FindOrSearch(const script::Interface<List>& interface, Node& root, const std::string& key,
                   ElementFilter filter, Depends depends) {
  auto& known = root.EnsureRareData().collections;
  if (const auto found = known.find(key); found != known.end()) {
    if (List* list = script::Cast<List>(found->second.get())) return *list;
  }
  if (known.size() >= known.capacity() * 3 / 4) {
    absl::erase_if(known, [](const auto& entry) { return !entry.second.get(); });
    known.reserve(known.size() * 2);
  }
  auto& search = script::New<ElementSearch>(root, std::move(filter), depends);
  List& list = script::NewAs<SearchResults<List>>(interface, search);
  known[key] = script::Weak<script::Object>(list);
  return list;
}

const std::string& NameIfHtml(const Element& element) {
  return element.is_html() ? element.GetAttribute("name"_atom) : Atom().text();
}

std::vector<std::string> SupportedNames(script::Object& object) {
  auto& collection = static_cast<HtmlCollection&>(object);
  std::vector<std::string> names;
  absl::flat_hash_set<std::string> seen = {""};
  for (size_t i = 0; const Element* element = collection.Item(i); ++i) {
    for (const std::string* name : {&element->id().text(), &NameIfHtml(*element)}) {
      if (seen.insert(*name).second) names.push_back(*name);
    }
  }
  return names;
}

std::optional<script::Value> GetNamed(script::Object& object, const std::string& name) {
  Element* element = static_cast<HtmlCollection&>(object).NamedItem(name);
  if (!element) return std::nullopt;
  return script::Value::From(element);
}

template <typename List>
void DeclareList(script::Members& members) {
  members.Attribute("length", &List::Length);
  members.Method("item", [](List& self, uint32_t index) { return self.Item(index); });
  members.Indexed(&List::Length, &List::Item);
}

}  // namespace

const script::Interface<NodeList> NodeList::kInterface("NodeList", nullptr,
                                                       [](script::Members& members) {
                                                         DeclareList<NodeList>(members);
                                                         members.ArrayIterable();
                                                       });

const script::Interface<HtmlCollection> HtmlCollection::kInterface(
    "HTMLCollection", nullptr, [](script::Members& members) {
      DeclareList<HtmlCollection>(members);
      members.Method("namedItem", &HtmlCollection::NamedItem);
      members.Named({.names = SupportedNames, .get = GetNamed, .enumerable = false});
    });

NodeList& NodeList::Static(std::vector<Node*> nodes) {
  return script::New<StaticNodeList>(std::move(nodes));
}

NodeList& NodeList::ChildrenOf(Node& node) {
  return SameObject(node, "childNodes"_atom,
                    [&]() -> NodeList& { return script::New<ChildNodes>(node); });
}

HtmlCollection& HtmlCollection::ChildrenOf(Node& node) {
  return SameObject(node, "children"_atom,
                    [&]() -> HtmlCollection& { return script::New<ChildElementList>(node); });
}

HtmlCollection& HtmlCollection::Of(Node& root, const std::string& key, Filter filter,
                                   const script::Interface<HtmlCollection>& interface,
                                   Depends depends) {
  return FindOrSearch(interface, root, key, std::move(filter), depends);
}

NodeList& LiveNodeList(Node& root, const std::string& key, ElementFilter filter) {
  return FindOrSearch(NodeList::kInterface, root, key, std::move(filter), Depends::kOnAttributes);
}

Element* HtmlCollection::NamedItem(std::string_view name) {
  if (name.empty()) return nullptr;
  for (size_t i = 0; Element* element = Item(i); ++i) {
    if (element->id().text() == name || NameIfHtml(*element) == name) return element;
  }
  return nullptr;
}

}  // namespace dom
