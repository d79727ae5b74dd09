// What script sees of every node.
#include "renderer_proc/dom/attr.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/clone.h"
#include "renderer_proc/dom/collections.h"
#include "renderer_proc/dom/compare.h"
#include "renderer_proc/dom/mixins.h"
#include "renderer_proc/dom/node_filter.h"
#include "renderer_proc/dom/range.h"
#include "renderer_proc/dom/realm_state.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/window.h"
#include "script/bindings.h"

namespace dom {
namespace {

using MaybeText = script::Nullable<std::string>;

std::optional<std::string_view> NodeValue(Node& node) {
  if (const CharacterData* data = AsCharacterData(&node)) return data->data();
  if (const auto* attr = script::Cast<Attr>(&node)) return attr->value();
  return std::nullopt;
}

void SetNodeValue(Node& node, MaybeText text) {
  if (CharacterData* data = AsCharacterData(&node)) {
    data->SetData(std::move(text).value_or(""));
  } else if (auto* attr = script::Cast<Attr>(&node)) {
    attr->SetValue(std::move(text).value_or(""));
  }
}

std::optional<std::string> TextContent(Node& node) {
  if (node.is_element() || node.is_fragment()) return node.DescendantText();
  return std::optional<std::string>(NodeValue(node));
}

void SetTextContent(Node& node, MaybeText text) {
  if (!node.is_element() && !node.is_fragment()) return SetNodeValue(node, std::move(text));
  // Chromium: writing the text that is already there changes nothing, unless someone observes it.
  const Text* only = node.child_count() == 1 ? AsText(node.first_child()) : nullptr;
  if (only && text && !text->empty() && only->data() == *text &&
      node.window().state().observed_mutations == 0) {
    return;
  }
  node.ReplaceChildrenWithText(std::move(text).value_or(""));
}

// Joins to `text` the Text nodes that follow it.
void MergeFollowing(Text& text) {
  std::vector<script::Weak<Range>>& ranges = text.window().state().ranges;
  for (Node* next; (next = text.next_sibling()) && next->type() == NodeType::kText;) {
    ForEachAlive(ranges, [&](Range& range) { range.WillMerge(text, *next); });
    if (!AsText(next)->data().empty()) text.AppendData(AsText(next)->data());
    next->Remove();
  }
}

void Normalize(Node& root) {
  for (Node* node = NextInTree(root, &root); node;) {
    Text* text = node->type() == NodeType::kText ? AsText(node) : nullptr;
    const bool is_empty = text && text->data().empty();
    if (text && !is_empty) MergeFollowing(*text);
    node = NextInTree(*node, &root);
    if (is_empty) text->Remove();
  }
}

// The element whose declarations of namespaces apply to a node.
const Element* NamespaceScope(const Node& node) {
  if (node.is_element()) return AsElement(&node);
  if (const auto* attr = script::Cast<Attr>(&node)) return attr->element();
  return node.is_document() ? node.FirstElementChild() : node.parent_element();
}

std::optional<std::string_view> LookUpNamespace(Node& node, const MaybeText& asked) {
  const std::string prefix = asked.value_or("");
  for (const Element* element = NamespaceScope(node); element;
       element = element->parent_element()) {
    if (prefix == "xml") return XmlNamespace().text();
    if (prefix == "xmlns") return XmlnsNamespace().text();
    const QualifiedName& name = element->name();
    if (!name.namespace_uri.empty() && name.prefix.text() == prefix)
      return name.namespace_uri.text();
    const Atom declaration = prefix.empty() ? "xmlns"_atom : Atom::Find(prefix);
    if (const std::string* uri = element->FindAttributeNs(XmlnsNamespace(), declaration)) {
      return OrNull(Atom(*uri));
    }
  }
  return std::nullopt;
}

std::optional<std::string_view> LookUpPrefix(Node& node, const MaybeText& asked) {
  const std::string uri = asked.value_or("");
  if (uri.empty()) return std::nullopt;
  for (const Element* element = NamespaceScope(node); element;
       element = element->parent_element()) {
    const QualifiedName& name = element->name();
    if (name.namespace_uri.text() == uri && !name.prefix.empty()) return name.prefix.text();
    for (const Attribute& each : element->attributes()) {
      if (each.name.prefix == "xmlns"_atom && each.value == uri) return each.name.local_name.text();
    }
  }
  return std::nullopt;
}

Node& GetRootNode(Node& node, const script::Dictionary& options) {
  bool composed = false;
  options.Read("composed", composed);
  const Node* each = &node;
  while (composed && ContainingShadowRoot(*each)) each = ContainingShadowRoot(*each)->host();
  return each->Root();
}

void DeclareConstants(script::Members& members) {
  for (int type = 0; const std::string_view name : kNodeTypeNames) {
    members.Constant(std::string(name) + "_NODE", ++type);
  }
  members.Constant("DOCUMENT_POSITION_DISCONNECTED", kDisconnected);
  members.Constant("DOCUMENT_POSITION_PRECEDING", kPreceding);
  members.Constant("DOCUMENT_POSITION_FOLLOWING", kFollowing);
  members.Constant("DOCUMENT_POSITION_CONTAINS", kContains);
  members.Constant("DOCUMENT_POSITION_CONTAINED_BY", kContainedBy);
  members.Constant("DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC", kImplementationSpecific);
}

void DeclareAttributes(script::Members& members) {
  members.Attribute("nodeType", [](Node& self) { return static_cast<int>(self.type()); });
  members.Attribute("nodeName", &Node::NodeName);
  members.Attribute("baseURI", [](Node& self) { return self.document().base_url().href(); });
  members.Attribute("isConnected", &Node::is_connected);
  members.Attribute("ownerDocument",
                    [](Node& self) { return self.is_document() ? nullptr : &self.document(); });
  members.Attribute("parentNode", &Node::parent);
  members.Attribute("parentElement", &Node::parent_element);
  members.Attribute("childNodes", NodeList::ChildrenOf);
  members.Attribute("firstChild", &Node::first_child);
  members.Attribute("lastChild", &Node::last_child);
  members.Attribute("previousSibling", &Node::previous_sibling);
  members.Attribute("nextSibling", &Node::next_sibling);
  members.Attribute("nodeValue", NodeValue, SetNodeValue);
  members.Attribute("textContent", TextContent, SetTextContent);
}

void Declare(script::Members& members) {
  DeclareAttributes(members);
  DeclareConstants(members);
  members.Method("appendChild", &Node::AppendChild);
  members.Method("insertBefore", &Node::InsertBefore);
  members.Method("replaceChild", &Node::ReplaceChild);
  members.Method("removeChild", &Node::RemoveChild);
  members.Method("cloneNode", [](Node& self, std::optional<bool> deep) {
    return &CloneTree(self, self.document(), deep.value_or(false));
  });
  members.Method("normalize", Normalize);
  members.Method("getRootNode", GetRootNode);
  members.Method("hasChildNodes", [](Node& self) { return self.first_child() != nullptr; });
  members.Method("contains", [](Node& self, Node* other) { return self.Contains(other); });
  members.Method("compareDocumentPosition", CompareDocumentPosition);
  members.Method("isEqualNode", [](Node& self, Node* other) { return IsEqualNode(self, other); });
  members.Method("isSameNode", [](Node& self, Node* other) { return &self == other; });
  members.Method("lookupPrefix", LookUpPrefix);
  members.Method("lookupNamespaceURI", LookUpNamespace);
  members.Method("isDefaultNamespace", [](Node& self, const MaybeText& uri) {
    return LookUpNamespace(self, {}).value_or("") == uri.value_or("");
  });
}

}  // namespace

const script::Interface<Node> Node::kInterface("Node", &EventTarget::kInterface, Declare);

}  // namespace dom
