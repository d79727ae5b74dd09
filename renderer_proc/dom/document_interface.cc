// What script sees of documents and fragments. html/ adds HTML's members.
#include "base/strings.h"
#include "renderer_proc/dom/attr.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/clone.h"
#include "renderer_proc/dom/document_type.h"
#include "renderer_proc/dom/implementation.h"
#include "renderer_proc/dom/mixins.h"
#include "renderer_proc/dom/node_iterator.h"
#include "renderer_proc/dom/range.h"
#include "renderer_proc/dom/rare_data.h"
#include "renderer_proc/dom/realm_state.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/tree.h"
#include "renderer_proc/dom/tree_walker.h"
#include "renderer_proc/dom/window.h"
#include "script/bindings.h"

namespace dom {
namespace {

script::Exception InvalidCharacter(std::string_view what, std::string_view text,
                                   std::string_view fault) {
  return script::DomException("InvalidCharacterError",
                              base::StrCat("The ", what, " provided ('", text, "') ", fault));
}

Element& CreateAndUpgrade(Document& document, const QualifiedName& name) {
  Element& element = document.CreateElementNs(name);
  if (element.HasState(State::kUndefined)) document.window().state().UpgradeTree(element);
  return element;
}

Element& CreateElement(Document& self, std::string name) {
  if (!IsValidLocalName(name, NameKind::kElement)) {
    throw InvalidCharacter("tag name", name, "is not a valid name.");
  }
  if (self.is_html()) absl::AsciiStrToLower(&name);
  const bool is_html = self.is_html() || self.facts().content_type == "application/xhtml+xml";
  return CreateAndUpgrade(self, {Atom(name), is_html ? HtmlNamespace() : Atom()});
}

Element& CreateElementNs(Document& self, const NamespaceArgument& uri, std::string_view name) {
  return CreateAndUpgrade(self, ValidateAndExtract(uri.value_or(""), name, NameKind::kElement));
}

Attr& CreateAttribute(Document& self, std::string_view name) {
  if (!IsValidLocalName(name, NameKind::kAttribute)) {
    throw InvalidCharacter("localName", name, "contains an invalid character.");
  }
  return script::New<Attr>(self,
                           QualifiedName{self.is_html() ? Atom(base::ToLower(name)) : Atom(name)});
}

Attr& CreateAttributeNs(Document& self, const NamespaceArgument& uri, std::string_view name) {
  return script::New<Attr>(self, ValidateAndExtract(uri.value_or(""), name, NameKind::kAttribute));
}

Text& CreateCdataSection(Document& self, const std::string& data) {
  if (self.is_html()) {
    throw script::DomException("NotSupportedError",
                               "This operation is not supported for HTML documents.");
  }
  if (data.find("]]>") != std::string::npos) {
    throw script::DomException("InvalidCharacterError",
                               "String cannot contain ']]>' since that is the end delimiter of a "
                               "CData section.");
  }
  return script::NewAs<Text>(kCdataSectionInterface, self, data, NodeType::kCdataSection);
}

ProcessingInstruction& CreateProcessingInstruction(Document& self, const std::string& target,
                                                   const std::string& data) {
  if (!IsValidLocalName(target, NameKind::kElement)) {
    throw InvalidCharacter("target", target, "is not a valid name.");
  }
  if (data.find("?>") != std::string::npos) throw InvalidCharacter("data", data, "contains '?>'.");
  return script::New<ProcessingInstruction>(self, target, data);
}

void CheckIsNoDocument(const Node& node, std::string_view refusal) {
  if (!node.is_document()) return;
  throw script::DomException("NotSupportedError", base::StrCat("The node provided is ", refusal));
}

Node& ImportNode(Document& self, Node& node, std::optional<bool> deep) {
  CheckIsNoDocument(node, "a document, which may not be imported.");
  return CloneTree(node, self, deep.value_or(false));
}

Node& AdoptNode(Document& self, Node& node) {
  CheckIsNoDocument(node, "of type '#document', which may not be adopted.");
  if (const auto* attr = script::Cast<Attr>(&node); attr && attr->element()) {
    attr->element()->RemoveAttributeNs(attr->name().namespace_uri, attr->name().local_name);
  }
  Tree::Adopt(node, self);
  return node;
}

template <typename T>
T& CreateTraverser(Document& /*self*/, Node& root, std::optional<uint32_t> what_to_show,
                   const std::optional<script::Value>& filter) {
  return script::New<T>(root, what_to_show, filter);
}

void DeclareFactories(script::Members& members) {
  members.Method("createElement", CreateElement);
  members.Method("createElementNS", CreateElementNs);
  members.Method("createDocumentFragment", &Document::CreateFragment);
  members.Method("createTextNode", &Document::CreateTextNode);
  members.Method("createCDATASection", CreateCdataSection);
  members.Method("createComment", [](Document& self, std::string data) {
    return &script::New<Comment>(self, std::move(data));
  });
  members.Method("createProcessingInstruction", CreateProcessingInstruction);
  members.Method("createAttribute", CreateAttribute);
  members.Method("createAttributeNS", CreateAttributeNs);
  members.Method("createRange", [](Document& self) { return &Range::Create(self); });
  members.Method("createNodeIterator", [](Document& self, Node& root, std::optional<uint32_t> show,
                                          const std::optional<script::Value>& filter) {
    auto& iterator = CreateTraverser<NodeIterator>(self, root, show, filter);
    AddWeak(self.window().state().node_iterators, iterator);
    return &iterator;
  });
  members.Method("createTreeWalker", CreateTraverser<TreeWalker>);
  members.Method("importNode", ImportNode);
  members.Method("adoptNode", AdoptNode);
}

void DeclareDocument(script::Members& members) {
  members.Constructor(
      []() -> Document& { return script::New<Document>(Window::Current(), "application/xml"); });
  members.Attribute("implementation", [](Document& self) {
    return &SameObject(self, "implementation"_atom,
                       [&]() -> auto& { return script::New<DomImplementation>(self); });
  });
  for (const char* name : {"URL", "documentURI"}) {
    members.Attribute(name, [](Document& self) { return self.url().href(); });
  }
  for (const char* name : {"characterSet", "charset", "inputEncoding"}) {
    members.Attribute(name, [](Document& self) { return self.facts().encoding; });
  }
  members.Attribute("compatMode", [](Document& self) {
    return self.in_quirks_mode() ? "BackCompat" : "CSS1Compat";
  });
  members.Attribute("contentType", [](Document& self) { return self.facts().content_type; });
  members.Attribute("doctype", &Document::doctype);
  members.Attribute("documentElement", &Document::document_element);
  members.Method("getElementById", [](Document& self, std::string_view id) {
    return self.GetElementById(Atom::Find(id));
  });
  DeclareFactories(members);
  DeclareParentNode(members);
  DeclareElementFinders(members);
}

Element* FindInFragment(DocumentFragment& self, std::string_view id) {
  return GetElementByIdInTreeOf(self, Atom::Find(id));
}

}  // namespace

const script::Interface<Document> Document::kInterface("Document", &Node::kInterface,
                                                       DeclareDocument);
const script::Interface<Document> kHtmlDocumentInterface("HTMLDocument", &Document::kInterface);
const script::Interface<Document> kXmlDocumentInterface("XMLDocument", &Document::kInterface);

const script::Interface<DocumentFragment> DocumentFragment::kInterface(
    "DocumentFragment", &Node::kInterface, [](script::Members& members) {
      members.Constructor([]() -> auto& { return Window::Current().document().CreateFragment(); });
      members.Method("getElementById", FindInFragment);
      DeclareParentNode(members);
    });

}  // namespace dom
