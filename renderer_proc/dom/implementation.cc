#include "renderer_proc/dom/implementation.h"

#include "base/strings.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/document_type.h"
#include "renderer_proc/dom/mixins.h"
#include "script/bindings.h"

namespace dom {
namespace {

DocumentType& CreateDocumentType(DomImplementation& self, const std::string& name,
                                 const std::string& public_id, const std::string& system_id) {
  if (name.find_first_of(base::StrCat(base::kWhitespace, ">") + '\0') != std::string::npos) {
    throw script::DomException("InvalidCharacterError", base::StrCat("The provided doctype name ('",
                                                                     name, "') is invalid."));
  }
  return script::New<DocumentType>(self.document(), name, public_id, system_id);
}

Document& CreateDocument(DomImplementation& self, const NamespaceArgument& namespace_uri,
                         const NullAsEmpty& name, const std::optional<script::Value>& doctype) {
  const Atom uri(namespace_uri.value_or(""));
  DocumentType* doctype_node = doctype ? doctype->As<DocumentType*>() : nullptr;
  const char* content_type = uri == HtmlNamespace()  ? "application/xhtml+xml"
                             : uri == SvgNamespace() ? "image/svg+xml"
                                                     : "application/xml";
  Document& document = Document::Create(self.document().window(), content_type);
  Element* root = nullptr;
  if (!name.text.empty()) {
    root = &document.CreateElementNs(ValidateAndExtract(uri.text(), name.text, NameKind::kElement));
  }
  if (doctype_node) document.AppendChild(*doctype_node);
  if (root) document.AppendChild(*root);
  return document;
}

Document& CreateHtmlDocument(DomImplementation& self, const std::optional<std::string>& title) {
  Document& document = Document::Create(self.document().window());
  const auto append = [&](Node& parent, Atom name) -> Node& {
    return parent.AppendChild(document.CreateElement(name));
  };
  document.AppendChild(script::New<DocumentType>(document, "html", "", ""));
  Node& root = append(document, "html"_atom);
  Node& head = append(root, "head"_atom);
  if (title) append(head, "title"_atom).AppendChild(document.CreateTextNode(*title));
  append(root, "body"_atom);
  return document;
}

}  // namespace

const script::Interface<DomImplementation> DomImplementation::kInterface(
    "DOMImplementation", nullptr, [](script::Members& members) {
      members.Method("createDocumentType", CreateDocumentType);
      members.Method("createDocument", CreateDocument);
      members.Method("createHTMLDocument", CreateHtmlDocument);
      // The standard says that it is always true.
      members.Function("hasFeature", [] { return true; });
    });

const script::Interface<DocumentType> DocumentType::kInterface(
    "DocumentType", &Node::kInterface, [](script::Members& members) {
      members.Attribute("name", &DocumentType::NodeName);
      members.Attribute("publicId", &DocumentType::public_id);
      members.Attribute("systemId", &DocumentType::system_id);
      DeclareChildNode(members);
    });

}  // namespace dom
