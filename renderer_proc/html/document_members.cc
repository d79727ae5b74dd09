#include "renderer_proc/html/document_members.h"

#include "base/strings.h"
#include "renderer_proc/dom/collections.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/html/document_loader.h"
#include "renderer_proc/html/location.h"
#include "renderer_proc/html/page_lifecycle.h"
#include "renderer_proc/html/script_element.h"
#include "renderer_proc/web/events/handler_names.h"
#include "renderer_proc/web/visibility/page_visibility.h"
#include "script/bindings.h"

namespace html {
namespace {

using dom::Document;
using dom::Element;

Element* TitleElement(const Document& document) {
  for (Element& element : dom::DescendantElements(document)) {
    if (element.Is("title"_atom)) return &element;
  }
  return nullptr;
}

std::string Title(Document& document) {
  const Element* element = TitleElement(document);
  const std::string text = element ? element->ChildText() : "";
  std::string title;
  for (const std::string_view word : base::SplitOnWhitespace(text)) {
    title.append(title.empty() ? "" : " ").append(word);
  }
  return title;
}

void SetTitle(Document& document, std::string title) {
  dom::Node* element = TitleElement(document);
  if (!element && document.head()) {
    element = &document.head()->AppendChild(document.CreateElement("title"_atom));
  }
  if (element) element->ReplaceChildrenWithText(std::move(title));
}

void SetBody(Document& document, dom::HtmlElement* body) {
  Element* root = document.document_element();
  if (!root || !body || !(body->Is("body"_atom) || body->Is("frameset"_atom))) {
    throw script::DomException("HierarchyRequestError",
                               "The new body element must be a 'BODY' or 'FRAMESET' element.");
  }
  Element* old = document.body();
  if (old != body) old ? root->ReplaceChild(*body, *old) : root->AppendChild(*body);
}

void DeclareCollections(script::Members& members) {
  // Elements with one of the names, and the attribute if one is given.
  const auto declare = [&](const char* property, dom::Atom name, dom::Atom other,
                           dom::Atom attribute) {
    const auto filter = [=](const Element& each) {
      return (each.Is(name) || each.Is(other)) &&
             (attribute.empty() || each.HasAttribute(attribute));
    };
    members.Attribute(
        property, [=](Document& self) { return &dom::HtmlCollection::Of(self, property, filter); });
  };
  declare("images", "img"_atom, {}, {});
  declare("forms", "form"_atom, {}, {});
  declare("scripts", "script"_atom, {}, {});
  declare("embeds", "embed"_atom, {}, {});
  declare("links", "a"_atom, "area"_atom, "href"_atom);
  declare("anchors", "a"_atom, {}, "name"_atom);
  members.Method("getElementsByName", [](Document& self, const std::string& name) {
    return &dom::LiveNodeList(self, "name " + name, [name](const Element& each) {
      const std::string* own = each.FindAttribute("name"_atom);
      return each.is_html() && own && *own == name;
    });
  });
}

DocumentLoader& LoaderToWriteTo(const Document& document) {
  if (document.is_active()) return DocumentLoader::Of(document.window());
  throw script::DomException("InvalidStateError",
                             "Only the page's own document can be written to.");
}

void DeclareWriting(script::Members& members) {
  for (const bool ends_line : {false, true}) {
    members.Method(ends_line ? "writeln" : "write",
                   [ends_line](Document& self, const script::Rest<std::string>& pieces) {
                     std::string text;
                     for (const std::string& piece : pieces) text += piece;
                     LoaderToWriteTo(self).Write(ends_line ? text + '\n' : text);
                   });
  }
  members.Method("open", [](Document& self) {
    LoaderToWriteTo(self).Open();
    return &self;
  });
  members.Method("close", [](Document& self) { LoaderToWriteTo(self).Close(); });
}

void DeclareStatus(script::Members& members) {
  members.Attribute("readyState", [](Document& self) {
    return std::array{"loading", "interactive",
                      "complete"}[static_cast<int>(self.facts().ready_state)];
  });
  members.Attribute("currentScript", [](Document& self) {
    return self.is_active() ? DocumentLoader::Of(self.window()).current_script : nullptr;
  });
  members.Attribute("defaultView",
                    [](Document& self) { return self.is_active() ? &self.window() : nullptr; });
  members.Attribute(
      "location",
      [](Document& self) { return self.is_active() ? &self.window().Get<Location>() : nullptr; },
      [](Document& self, std::string_view url) {
        if (self.is_active()) self.window().Get<Location>().Assign(url);
      });
  members.Attribute("domain",
                    [](Document& self) { return self.window().document().url().hostname(); });
  members.Attribute("referrer", [](Document& self) {
    return self.is_active() ? PageLifecycle::Current().arrival().referrer() : "";
  });
  static constexpr auto kIsHidden = [](Document& self) {
    return !self.is_active() || self.window().Get<web::PageVisibility>().is_hidden();
  };
  members.Attribute("hidden", kIsHidden);
  members.Attribute("visibilityState",
                    [](Document& self) { return kIsHidden(self) ? "hidden" : "visible"; });
}

void Declare(script::Members& members) {
  members.Attribute("head", &Document::head);
  members.Attribute("body", &Document::body, SetBody);
  members.Attribute("title", Title, SetTitle);
  members.Attribute(
      "dir",
      [](Document& self) {
        const Element* root = self.document_element();
        return root ? base::ToLower(root->GetAttribute("dir"_atom)) : "";
      },
      [](Document& self, std::string direction) {
        if (Element* root = self.document_element())
          root->SetAttribute("dir"_atom, std::move(direction));
      });
  DeclareStatus(members);
  DeclareCollections(members);
  DeclareWriting(members);
  web::DeclareEventHandlers(members, web::GlobalEventHandlerTypes());
  web::DeclareEventHandlers(members, {"readystatechange", "visibilitychange"});
}

}  // namespace

void InstallDocumentMembers() { script::Extend(Document::kInterface, Declare); }

}  // namespace html
