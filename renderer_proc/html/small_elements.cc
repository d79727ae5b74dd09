#include "renderer_proc/html/small_elements.h"

#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/tree.h"
#include "renderer_proc/html/element_table.h"
#include "renderer_proc/html/navigation.h"
#include "renderer_proc/html/reflect.h"
#include "renderer_proc/html/url_parts.h"
#include "renderer_proc/web/events/handler_names.h"

namespace html {
namespace {

using dom::HtmlElement;

// Its content belongs to a document that is never shown, so nothing in it loads or runs.
class TemplateElement : public HtmlElement {
 public:
  static const script::Interface<TemplateElement> kInterface;
  explicit TemplateElement(const dom::ElementInit& init)
      : HtmlElement(init),
        content_(&script::New<dom::DocumentFragment>(init.document.TemplateDocument(), this)) {}

  dom::DocumentFragment* TemplateContent() const override { return content_; }
  void Trace(script::Tracer& tracer) const override {
    HtmlElement::Trace(tracer);
    tracer.Visit(content_);
  }

 private:
  dom::DocumentFragment* content_;
};

const script::Interface<TemplateElement> TemplateElement::kInterface(
    "HTMLTemplateElement", &HtmlElement::kInterface, [](script::Members& members) {
      members.Attribute("content", &TemplateElement::TemplateContent);
    });

class BaseElement : public HtmlElement {
 public:
  static const script::Interface<BaseElement> kInterface;
  using HtmlElement::HtmlElement;

 private:
  void DidConnect() override { UpdateBaseUrl(); }
  void DidDisconnect() override { UpdateBaseUrl(); }
  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override {
    HtmlElement::AttributeChanged(name, old_value, value);
    if (name == "href"_atom && is_connected()) UpdateBaseUrl();
  }

  void UpdateBaseUrl() const {
    for (const dom::Element& each : dom::DescendantElements(document())) {
      const std::string* href = each.Is("base"_atom) ? each.FindAttribute("href"_atom) : nullptr;
      if (href) return document().set_base_url(document().url().Resolve(*href));
    }
    document().set_base_url(std::nullopt);
  }
};

const script::Interface<BaseElement> BaseElement::kInterface("HTMLBaseElement",
                                                             &HtmlElement::kInterface,
                                                             [](script::Members& members) {
                                                               Reflect(members, "href:url target");
                                                             });

std::optional<net::Url> UrlOfLink(HtmlElement& link) {
  const std::string* href = link.FindAttribute("href"_atom);
  return href ? link.document().ResolveUrl(*href) : std::nullopt;
}

// <a> and <area>.
class Hyperlink : public HtmlElement {
 public:
  using HtmlElement::HtmlElement;

  bool HasActivationBehavior() const override { return HasAttribute("href"_atom); }
  void ActivationBehavior(web::Event& /*click*/) override {
    const std::optional<net::Url> target = UrlOfLink(*this);
    if (!target || !document().is_active()) return;
    if (HasAttribute("download"_atom) || GetAttribute("target"_atom) == "_blank") {
      return window().Warn("browsersim opens no new tab and saves no file: " + target->href());
    }
    Navigate(window(), *target);
  }
};

void DeclareHyperlink(script::Members& members) {
  Reflect(members, "href:url target download ping rel relList=rel:tokens referrerPolicy");
  DeclareUrlParts<HtmlElement>(members, UrlOfLink, [](HtmlElement& self, const net::Url& url) {
    self.SetAttribute("href"_atom, url.href());
  });
  members.Method("toString", [](HtmlElement& self) {
    const std::optional<net::Url> url = UrlOfLink(self);
    return url ? url->href() : self.GetAttribute("href"_atom);
  });
}

const script::Interface<HtmlElement> kAnchor(
    "HTMLAnchorElement", &HtmlElement::kInterface, [](script::Members& members) {
      DeclareHyperlink(members);
      Reflect(members, "hreflang type name");
      members.Attribute("text", &dom::Node::DescendantText, &dom::Node::ReplaceChildrenWithText);
    });

const script::Interface<HtmlElement> kArea("HTMLAreaElement", &HtmlElement::kInterface,
                                           [](script::Members& members) {
                                             DeclareHyperlink(members);
                                             Reflect(members, "alt coords shape");
                                           });

const script::Interface<HtmlElement> kTitle(
    "HTMLTitleElement", &HtmlElement::kInterface, [](script::Members& members) {
      members.Attribute("text", &dom::Node::ChildText, &dom::Node::ReplaceChildrenWithText);
    });

const script::Interface<HtmlElement> kBody(
    "HTMLBodyElement", &HtmlElement::kInterface, [](script::Members& members) {
      Reflect(members, "text link vLink aLink bgColor background");
      web::DeclareEventHandlers(members, web::WindowEventHandlerTypes());
    });

template <const script::Interface<HtmlElement>& kFace>
dom::Element& MakeHyperlink(const dom::ElementInit& init) {
  return script::NewAs<Hyperlink>(kFace, init);
}

}  // namespace

void InstallSmallElements(dom::Window& window) {
  script::Expose(TemplateElement::kInterface, BaseElement::kInterface, kAnchor, kArea);
  window.RegisterElement("template"_atom, dom::MakeElement<TemplateElement>);
  window.RegisterElement("base"_atom, dom::MakeElement<BaseElement>);
  window.RegisterElement("a"_atom, MakeHyperlink<kAnchor>);
  window.RegisterElement("area"_atom, MakeHyperlink<kArea>);
  InstallPlainElement(window, kTitle, "title");
  InstallPlainElement(window, kBody, "body");
}

}  // namespace html
