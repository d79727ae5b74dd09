#include "renderer_proc/html/markup.h"

#include "renderer_proc/dom/adjacent.h"
#include "renderer_proc/dom/mixins.h"
#include "renderer_proc/dom/range.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/tree.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/html/parser/tree_builder.h"
#include "renderer_proc/html/parser/xml_parser.h"
#include "renderer_proc/html/script_element.h"
#include "renderer_proc/html/serializer.h"
#include "renderer_proc/web/fetch/xhr_response.h"
#include "script/bindings.h"

namespace html {
namespace {

using dom::Element;
using dom::Node;

// The element that markup is read as being inside, when it is to go into `parent`.
const Element& ContextFor(const Node* parent, dom::Document& document) {
  const Element* element = dom::AsElement(parent);
  return element && !element->Is("html"_atom) ? *element : document.CreateElement("body"_atom);
}

// Simplified: markup is read as HTML even in an XML document.
Syntax SyntaxOf(const Node& node) {
  return node.document().is_html() ? Syntax::kHtml : Syntax::kXml;
}

void SetInnerHtml(Element& self, const dom::NullAsEmpty& markup) {
  Node* content = self.TemplateContent();
  Node* fragment = markup.text.empty() ? nullptr : &ParseFragment(markup.text, self);
  dom::Tree::ReplaceAll(fragment, content ? *content : self);
}

void SetOuterHtml(Element& self, const dom::NullAsEmpty& markup) {
  Node* parent = self.parent();
  if (!parent) return;
  if (parent->is_document()) {
    throw script::DomException("NoModificationAllowedError",
                               "This element's parent is a Document, which may not be modified.");
  }
  const Element& context =
      parent->is_element() ? *self.parent_element() : ContextFor(nullptr, self.document());
  parent->ReplaceChild(ParseFragment(markup.text, context), self);
}

void InsertAdjacentHtml(Element& self, std::string_view where, std::string_view markup) {
  const auto [parent, before] = dom::FindAdjacent(self, where);
  if (!parent || parent->is_document()) {
    throw script::DomException("NoModificationAllowedError", "The element has no parent.");
  }
  parent->InsertBefore(ParseFragment(markup, ContextFor(parent, self.document())), before);
}

// The one way to make scripts from markup that will run.
dom::DocumentFragment& CreateContextualFragment(dom::Range& self, std::string_view markup) {
  const Node& start = *self.start().node;
  dom::DocumentFragment& fragment = ParseFragment(
      markup, ContextFor(start.is_element() ? &start : start.parent(), start.document()));
  for (Element& element : dom::DescendantElements(fragment)) {
    if (auto* script = script::Cast<ScriptElement>(&element)) script->MakeRunnable();
  }
  return fragment;
}

class DomParser : public script::Object {
 public:
  static const script::Interface<DomParser> kInterface;
};

dom::Document& ParseDocument(std::string_view markup, const std::string& type) {
  dom::Document& document = dom::Document::Create(dom::Window::Current(), type);
  document.SetUrl(document.window().document().url());
  const base::GuiLane lane("parse", "DOMParser");
  if (document.is_html()) {
    ParsedDocument parsed = TokenizeDocument(markup, Scripting::kDisabled);
    document.facts().in_quirks_mode = parsed.in_quirks_mode;
    script::New<TreeBuilder>(document).ProcessAll(std::move(parsed.tokens));
  } else {
    ParseXml(markup, document);
  }
  return document;
}

dom::Document& ParseFromString(DomParser& /*self*/, std::string_view markup,
                               const std::string& type) {
  constexpr std::array<std::string_view, 5> kTypes = {"text/html", "text/xml", "application/xml",
                                                      "application/xhtml+xml", "image/svg+xml"};
  script::ParseEnum(type, kTypes, "SupportedType");
  return ParseDocument(markup, type);
}

script::Value ParseResponse(std::string_view markup, const std::string& type) {
  dom::Document& document = ParseDocument(markup, type);
  for (const Element& element : dom::DescendantElements(document)) {
    if (element.local_name() == "parsererror"_atom) return script::Value::Null();
  }
  return document.wrapper();
}

const script::Interface<DomParser> DomParser::kInterface("DOMParser", nullptr,
                                                         [](script::Members& members) {
                                                           members.Constructor<DomParser>();
                                                           members.Method("parseFromString",
                                                                          ParseFromString);
                                                         });

class XmlSerializer : public script::Object {
 public:
  static const script::Interface<XmlSerializer> kInterface;
};

const script::Interface<XmlSerializer> XmlSerializer::kInterface(
    "XMLSerializer", nullptr, [](script::Members& members) {
      members.Constructor<XmlSerializer>();
      members.Method("serializeToString",
                     [](XmlSerializer&, Node& node) { return Serialize(node, Syntax::kXml); });
    });

}  // namespace

void InstallMarkup() {
  dom::Window::Current().Attach<web::ResponseParser>().parse = ParseResponse;
  script::Expose(DomParser::kInterface, XmlSerializer::kInterface);
  script::Extend(Element::kInterface, [](script::Members& members) {
    members.Attribute(
        "innerHTML", [](Element& self) { return SerializeChildren(self, SyntaxOf(self)); },
        SetInnerHtml);
    members.Attribute(
        "outerHTML", [](Element& self) { return Serialize(self, SyntaxOf(self)); }, SetOuterHtml);
    members.Method("insertAdjacentHTML", InsertAdjacentHtml);
  });
  script::Extend(dom::ShadowRoot::kInterface, [](script::Members& members) {
    members.Attribute(
        "innerHTML", [](dom::ShadowRoot& self) { return SerializeChildren(self, SyntaxOf(self)); },
        [](dom::ShadowRoot& self, const dom::NullAsEmpty& markup) {
          dom::Tree::ReplaceAll(&ParseFragment(markup.text, *self.host()), self);
        });
  });
  script::Extend(dom::Range::kInterface, [](script::Members& members) {
    members.Method("createContextualFragment", CreateContextualFragment);
  });
}

}  // namespace html
