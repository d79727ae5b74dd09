#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/url.h"
#include "renderer_proc/dom/element.h"

namespace dom {

class DocumentType;
class ElementIndex;
class Text;
class TreeObserver;

class DocumentFragment : public Node {
 public:
  static const script::Interface<DocumentFragment> kInterface;
  explicit DocumentFragment(Document& document, Element* host = nullptr)
      : Node(NodeType::kDocumentFragment, &document), host_(host) {}

  // The <template> whose content this is.
  Element* host() const { return host_; }
  std::string NodeName() const override { return "#document-fragment"; }
  Node& CloneInto(Document& document) const override;
  void Trace(script::Tracer& tracer) const override;

 private:
  Element* host_;
};

class Document : public Node {
 public:
  static const script::Interface<Document> kInterface;

  enum class ReadyState { kLoading, kInteractive, kComplete };
  // What the loader or the parser finds out.
  struct Facts {
    std::string content_type = "text/html";
    std::string encoding = "UTF-8";
    bool in_quirks_mode = false;
    ReadyState ready_state = ReadyState::kComplete;
  };

  // An HTMLDocument for "text/html", else an XMLDocument.
  static Document& Create(Window& window, std::string content_type = "text/html");
  Document(Window& window, std::string content_type);
  ~Document() override;

  Window& window() const { return *window_; }
  // Whether this is the window's document. Others are never shown, and load and run nothing.
  bool is_active() const { return is_active_; }
  bool is_html() const { return is_html_; }
  bool in_quirks_mode() const { return facts_.in_quirks_mode; }
  const Facts& facts() const { return facts_; }
  Facts& facts() { return facts_; }

  const net::Url& url() const { return url_; }
  void SetUrl(net::Url url);
  // That of the first <base href>, or else the document's own.
  const net::Url& base_url() const { return base_url_ ? *base_url_ : url_; }
  void set_base_url(std::optional<net::Url> url) { base_url_ = std::move(url); }
  std::optional<net::Url> ResolveUrl(std::string_view text) const;

  // True until the page has a body and the style sheets of its head. No frame is made meanwhile.
  bool IsRenderBlocked() const { return is_render_blocked_; }
  // Asks for a frame when it turns false.
  void SetRenderBlocked(bool blocked);

  DocumentType* doctype() const;
  Element* document_element() const { return FirstElementChild(); }
  Element* head() const;
  Element* body() const;

  // The first in tree order.
  Element* GetElementById(Atom id) const;
  // How many connected elements have this id.
  size_t CountElementsWithId(Atom id) const;
  ElementIndex& ids() const { return *ids_; }
  ElementIndex& names() const { return *names_; }

  // An HTML element, of the class that is registered for the name.
  Element& CreateElement(Atom local_name) { return CreateElementNs({local_name, HtmlNamespace()}); }
  Element& CreateElementNs(const QualifiedName& name);
  Text& CreateTextNode(std::string data);
  DocumentFragment& CreateFragment();
  // The document that owns the content of this one's <template> elements.
  Document& TemplateDocument();

  // The observer must live as long as the realm, as a Window::Get singleton does. Observers are
  // called in the order in which they were added.
  void AddObserver(TreeObserver& observer) { observers_.push_back(&observer); }
  const std::vector<TreeObserver*>& observers() const { return observers_; }

  web::EventTarget* GetTheParent(const web::Event& event) override;
  std::string NodeName() const override { return "#document"; }
  Node& CloneInto(Document& document) const override;
  void Trace(script::Tracer& tracer) const override;

 private:
  friend class Window;

  Window* window_;
  Facts facts_;
  bool is_html_;
  bool is_active_ = false;
  bool is_render_blocked_ = false;
  net::Url url_;
  std::optional<net::Url> base_url_;
  std::unique_ptr<ElementIndex> ids_;
  std::unique_ptr<ElementIndex> names_;
  Document* template_document_ = nullptr;
  std::vector<TreeObserver*> observers_;
};
extern const script::Interface<Document> kHtmlDocumentInterface;
extern const script::Interface<Document> kXmlDocumentInterface;

inline Window& Node::window() const { return document_->window(); }
inline bool Node::IsInActiveDocument() const { return is_connected_ && document_->is_active(); }

}  // namespace dom
