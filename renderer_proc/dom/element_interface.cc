// What script sees of every element. css/, html/ and view/ add to it.
#include "base/strings.h"
#include "renderer_proc/dom/adjacent.h"
#include "renderer_proc/dom/attr.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/mixins.h"
#include "renderer_proc/dom/token_list.h"
#include "script/bindings.h"

namespace dom {
namespace {

Node* InsertAdjacent(Element& self, std::string_view where, Node& node) {
  const auto [parent, before] = FindAdjacent(self, where);
  return parent ? &parent->InsertBefore(node, before) : nullptr;
}

void SetClass(Element& self, std::string value) {
  self.SetAttribute("class"_atom, std::move(value));
}

void Declare(script::Members& members) {
  members.Attribute("namespaceURI",
                    [](Element& self) { return OrNull(self.name().namespace_uri); });
  members.Attribute("prefix", [](Element& self) { return OrNull(self.name().prefix); });
  members.Attribute("localName", [](Element& self) -> auto& { return self.local_name().text(); });
  members.Attribute("tagName", &Element::NodeName);
  members.Attribute(
      "id", [](Element& self) -> auto& { return self.id().text(); },
      [](Element& self, std::string id) { self.SetAttribute("id"_atom, std::move(id)); });
  members.Attribute(
      "className", [](Element& self) -> auto& { return self.GetAttribute("class"_atom); },
      SetClass);
  members.Attribute(
      "classList", [](Element& self) { return &TokenList::Of(self, "class"_atom); }, SetClass);
  members.Method("insertAdjacentElement",
                 [](Element& self, std::string_view where, Element& other) {
                   return InsertAdjacent(self, where, other);
                 });
  members.Method("insertAdjacentText", [](Element& self, std::string_view where, std::string data) {
    InsertAdjacent(self, where, self.document().CreateTextNode(std::move(data)));
  });
  DeclareAttributeMethods(members);
  DeclareParentNode(members);
  DeclareElementFinders(members);
  DeclareElementSiblings(members);
  DeclareChildNode(members);
}

}  // namespace

const script::Interface<Element> Element::kInterface("Element", &Node::kInterface, Declare);
const script::Interface<HtmlElement> HtmlElement::kInterface("HTMLElement", &Element::kInterface);
const script::Interface<SvgElement> SvgElement::kInterface("SVGElement", &Element::kInterface);

InsertionPoint FindAdjacent(Element& element, std::string_view where) {
  const std::string name = base::ToLower(where);
  if (name == "beforebegin") return {element.parent(), &element};
  if (name == "afterbegin") return {&element, element.first_child()};
  if (name == "beforeend") return {&element, nullptr};
  if (name == "afterend") return {element.parent(), element.next_sibling()};
  throw script::DomException(
      "SyntaxError",
      base::StrCat("The value provided ('", where,
                   "') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'."));
}

}  // namespace dom
