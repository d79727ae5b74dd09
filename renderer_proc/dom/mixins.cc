#include "renderer_proc/dom/mixins.h"

#include "base/strings.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/collections.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/tree.h"
#include "renderer_proc/dom/tree_checks.h"
#include "script/bindings.h"

namespace dom {
namespace {

using Arguments = script::Rest<script::Value>;
using Nodes = std::vector<script::Root<Node>>;

// Whatever is no node becomes text. That can run script, so it comes before any look at the tree.
Nodes ToNodes(const Node& context, const Arguments& arguments) {
  Nodes nodes;
  nodes.reserve(arguments.size());
  for (const script::Value& argument : arguments) {
    Node* node = script::Cast<Node>(argument);
    nodes.emplace_back(node ? node
                            : &context.document().CreateTextNode(argument.As<std::string>()));
  }
  return nodes;
}

// DOM's "convert nodes into a node".
Node& Gather(const Node& context, const Nodes& nodes) {
  if (nodes.size() == 1) return *nodes[0];
  DocumentFragment& fragment = context.document().CreateFragment();
  for (const script::Root<Node>& node : nodes) fragment.AppendChild(*node);
  return fragment;
}

// The nearest sibling in one direction that is not about to be moved.
Node* ViableSibling(const Node& node, Node* (Node::*step)() const, const Nodes& moving) {
  Node* sibling = (node.*step)();
  while (sibling && std::ranges::find(moving, sibling, &script::Root<Node>::get) != moving.end()) {
    sibling = (sibling->*step)();
  }
  return sibling;
}

void Before(Node& self, const Arguments& arguments) {
  const Nodes nodes = ToNodes(self, arguments);
  Node* parent = self.parent();
  if (!parent) return;
  const Node* previous = ViableSibling(self, &Node::previous_sibling, nodes);
  Node& node = Gather(self, nodes);
  parent->InsertBefore(node, previous ? previous->next_sibling() : parent->first_child());
}

void After(Node& self, const Arguments& arguments) {
  const Nodes nodes = ToNodes(self, arguments);
  Node* parent = self.parent();
  if (!parent) return;
  Node* next = ViableSibling(self, &Node::next_sibling, nodes);
  parent->InsertBefore(Gather(self, nodes), next);
}

void ReplaceWith(Node& self, const Arguments& arguments) {
  const Nodes nodes = ToNodes(self, arguments);
  Node* parent = self.parent();
  if (!parent) return;
  Node* next = ViableSibling(self, &Node::next_sibling, nodes);
  Node& node = Gather(self, nodes);
  self.parent() == parent ? parent->ReplaceChild(node, self) : parent->InsertBefore(node, next);
}

void Prepend(Node& self, const Arguments& arguments) {
  Node& node = Gather(self, ToNodes(self, arguments));
  self.InsertBefore(node, self.first_child());
}

void Append(Node& self, const Arguments& arguments) {
  self.AppendChild(Gather(self, ToNodes(self, arguments)));
}

void ReplaceChildren(Node& self, const Arguments& arguments) {
  Node& node = Gather(self, ToNodes(self, arguments));
  EnsureReplaceAllValidity(node, self);
  Tree::ReplaceAll(&node, self);
}

HtmlCollection& GetElementsByTagName(Node& root, const std::string& name) {
  const std::string html_name = root.document().is_html() ? base::ToLower(name) : name;
  const auto filter = [name, html_name](const Element& element) {
    return name == "*" || element.name().Spells(element.is_html() ? html_name : name);
  };
  return HtmlCollection::Of(root, "tag " + name, filter, Depends::kOnNames);
}

HtmlCollection& GetElementsByTagNameNs(Node& root, const NamespaceArgument& namespace_uri,
                                       const std::string& name) {
  const std::string uri = namespace_uri.value_or("");
  const auto filter = [uri, name](const Element& element) {
    return (uri == "*" || element.name().namespace_uri.text() == uri) &&
           (name == "*" || element.local_name().text() == name);
  };
  return HtmlCollection::Of(root, base::StrCat("tag-ns ", name, " ", uri), filter,
                            Depends::kOnNames);
}

bool HasClassIgnoringCase(const Element& element, Atom name) {
  return std::ranges::any_of(
      element.classes(), [&](Atom own) { return base::EqualsIgnoreCase(own.text(), name.text()); });
}

HtmlCollection& GetElementsByClassName(Node& root, const std::string& names) {
  std::vector<Atom> classes;
  for (const std::string_view name : base::SplitOnWhitespace(names)) classes.emplace_back(name);
  const auto filter = [classes](const Element& element) {
    return !classes.empty() && std::ranges::all_of(classes, [&](Atom name) {
      return element.HasClass(name) ||
             (element.document().in_quirks_mode() && HasClassIgnoringCase(element, name));
    });
  };
  return HtmlCollection::Of(root, "class " + names, filter, Depends::kOnClasses);
}

// These came late to the DOM, so `onclick="remove()"` still means the page's own function.
void DeclareUnscopables(script::Members& members) {
  members.Lazy("Symbol.unscopables", [] {
    const script::Value names = script::Value::NewObject();
    names.SetPrototype(script::Value::Null());
    for (const char* name : {"after", "append", "before", "prepend", "remove", "replaceChildren",
                             "replaceWith", "slot"}) {
      names.Set(name, true);
    }
    return names;
  });
}

}  // namespace

void DeclareParentNode(script::Members& members) {
  members.Attribute("children", HtmlCollection::ChildrenOf);
  members.Attribute("firstElementChild", &Node::FirstElementChild);
  members.Attribute("lastElementChild", &Node::LastElementChild);
  members.Attribute("childElementCount", &Node::child_element_count);
  DeclareUnscopables(members);
  members.Method("prepend", Prepend);
  members.Method("append", Append);
  members.Method("replaceChildren", ReplaceChildren);
}

void DeclareElementFinders(script::Members& members) {
  members.Method("getElementsByTagName", GetElementsByTagName);
  members.Method("getElementsByTagNameNS", GetElementsByTagNameNs);
  members.Method("getElementsByClassName", GetElementsByClassName);
}

void DeclareChildNode(script::Members& members) {
  members.Method("before", Before);
  members.Method("after", After);
  members.Method("replaceWith", ReplaceWith);
  members.Method("remove", &Node::Remove);
}

void DeclareElementSiblings(script::Members& members) {
  members.Attribute("previousElementSibling", &Node::PreviousElementSibling);
  members.Attribute("nextElementSibling", &Node::NextElementSibling);
}

}  // namespace dom
