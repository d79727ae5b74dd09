#include "renderer_proc/dom/document.h"

#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/document_type.h"
#include "renderer_proc/dom/element_index.h"
#include "renderer_proc/dom/realm_state.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/window.h"

namespace dom {

Node& DocumentFragment::CloneInto(Document& document) const { return document.CreateFragment(); }

void DocumentFragment::Trace(script::Tracer& tracer) const {
  Node::Trace(tracer);
  tracer.Visit(host_);
}

Document& Document::Create(Window& window, std::string content_type) {
  const auto& interface =
      content_type == "text/html" ? kHtmlDocumentInterface : kXmlDocumentInterface;
  return script::NewAs<Document>(interface, window, std::move(content_type));
}

Document::Document(Window& window, std::string content_type)
    : Node(NodeType::kDocument, nullptr),
      window_(&window),
      facts_{.content_type = std::move(content_type)},
      is_html_(facts_.content_type == "text/html"),
      ids_(std::make_unique<ElementIndex>(*this, [](const Element& each) { return each.id(); })),
      names_(std::make_unique<ElementIndex>(*this, ExposedName)) {}

Document::~Document() = default;

void Document::SetUrl(net::Url url) {
  url_ = std::move(url);
  if (is_active_) window_->set_url(url_.href());
}

std::optional<net::Url> Document::ResolveUrl(std::string_view text) const {
  return base_url().Resolve(text);
}

void Document::SetRenderBlocked(bool blocked) {
  if (std::exchange(is_render_blocked_, blocked) && !blocked) window_->loop().RequestFrame();
}

DocumentType* Document::doctype() const {
  for (Node& child : Children(*this)) {
    if (child.type() == NodeType::kDocumentType) return static_cast<DocumentType*>(&child);
  }
  return nullptr;
}

Element* Document::head() const {
  const Element* root = document_element();
  return IsHtmlElement(root, "html"_atom) ? FirstHtmlChild(root, "head"_atom) : nullptr;
}

Element* Document::body() const {
  const Element* root = document_element();
  if (!IsHtmlElement(root, "html"_atom)) return nullptr;
  for (Element& child : ChildElements(*root)) {
    if (child.Is("body"_atom) || child.Is("frameset"_atom)) return &child;
  }
  return nullptr;
}

Element* Document::GetElementById(Atom id) const { return ids_->First(id); }
size_t Document::CountElementsWithId(Atom id) const { return ids_->Count(id); }

Element& Document::CreateElementNs(const QualifiedName& name) {
  const ElementInit init{*this, name};
  const bool is_html = name.namespace_uri == HtmlNamespace();
  if (!is_html && name.namespace_uri != SvgNamespace()) return script::New<Element>(init);
  const auto& makers = is_html ? window_->state().html_elements : window_->state().svg_elements;
  const auto found = makers.find(name.local_name);
  return (found != makers.end() ? found->second : makers.at(Atom()))(init);
}

Text& Document::CreateTextNode(std::string data) {
  return script::New<Text>(*this, std::move(data));
}

DocumentFragment& Document::CreateFragment() { return script::New<DocumentFragment>(*this); }

Document& Document::TemplateDocument() {
  if (!template_document_) {
    template_document_ = &Create(*window_, is_html_ ? "text/html" : "application/xml");
    template_document_->template_document_ = template_document_;
  }
  return *template_document_;
}

web::EventTarget* Document::GetTheParent(const web::Event& event) {
  // Or else every image's `load` would reach the window's capturing listeners.
  return is_active_ && event.type() != "load" ? window_ : nullptr;
}

Node& Document::CloneInto(Document& /*document*/) const {
  Document& copy = script::NewAs<Document>(
      static_cast<const script::Interface<Document>&>(interface()), *window_, facts_.content_type);
  copy.facts_.encoding = facts_.encoding;
  copy.facts_.in_quirks_mode = facts_.in_quirks_mode;
  copy.url_ = url_;
  return copy;
}

void Document::Trace(script::Tracer& tracer) const {
  Node::Trace(tracer);
  tracer.Visit(template_document_);
}

}  // namespace dom
