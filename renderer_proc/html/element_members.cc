#include "renderer_proc/html/element_members.h"

#include "absl/strings/str_replace.h"
#include "base/strings.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/mixins.h"
#include "renderer_proc/dom/tree.h"
#include "renderer_proc/html/dataset.h"
#include "renderer_proc/html/reflect.h"
#include "renderer_proc/web/events/handler_names.h"
#include "script/bindings.h"

namespace html {
namespace {

using dom::Element;
using dom::HtmlElement;

constexpr std::string_view kAriaProperties =
    "Atomic AutoComplete Busy Checked ColCount ColIndex ColSpan Current Description Disabled "
    "Expanded HasPopup Hidden Invalid KeyShortcuts Label Level Live Modal MultiLine "
    "MultiSelectable "
    "Orientation Placeholder PosInSet Pressed ReadOnly Relevant Required RoleDescription RowCount "
    "RowIndex "
    "RowSpan Selected SetSize Sort ValueMax ValueMin ValueNow ValueText";

void DeclareElement(script::Members& members) {
  Reflect(members, "slot role:nullable");
  for (const std::string_view name : base::SplitOnWhitespace(kAriaProperties)) {
    Reflect(members, base::StrCat("aria", name, "=aria-", base::ToLower(name), ":nullable"));
  }
}

// HTML's "HTMLOrSVGElement".
void DeclareShared(script::Members& members) {
  members.Attribute("dataset", Dataset::Of);
  Reflect(members, "nonce autofocus:bool");
  web::DeclareEventHandlers(members, web::GlobalEventHandlerTypes());
}

// A boolean that an attribute spells with two words, and that is otherwise inherited.
void DeclareSwitch(script::Members& members, const char* property, const char* on,
                   const char* off) {
  const dom::Atom name(property);
  members.Attribute(
      property,
      [=](HtmlElement& self) {
        for (const Element* each = &self; each; each = each->parent_element()) {
          if (base::EqualsIgnoreCase(each->GetAttribute(name), off)) return false;
          if (base::EqualsIgnoreCase(each->GetAttribute(name), on)) break;
        }
        return true;
      },
      [=](HtmlElement& self, bool value) { self.SetAttribute(name, value ? on : off); });
}

bool IsDraggable(HtmlElement& self) {
  const std::string value = base::ToLower(self.GetAttribute("draggable"_atom));
  if (value == "true" || value == "false") return value == "true";
  return self.Is("img"_atom) || (self.Is("a"_atom) && self.HasAttribute("href"_atom));
}

void DeclareHtmlElement(script::Members& members) {
  DeclareShared(members);
  Reflect(
      members,
      "title lang dir:enum(ltr|rtl|auto) hidden:bool inert:bool accessKey inputMode enterKeyHint");
  DeclareSwitch(members, "translate", "yes", "no");
  DeclareSwitch(members, "spellcheck", "true", "false");
  members.Attribute("draggable", IsDraggable, [](HtmlElement& self, bool draggable) {
    self.SetAttribute("draggable"_atom, draggable ? "true" : "false");
  });
}

void DeclareSvgElement(script::Members& members) {
  DeclareShared(members);
  members.Attribute("ownerSVGElement", [](dom::SvgElement& self) {
    Element* each = self.parent_element();
    while (each && !(each->is_svg() && each->local_name() == "svg"_atom))
      each = each->parent_element();
    return each;
  });
}

}  // namespace

void InstallElementMembers() {
  script::Expose(Dataset::kInterface);
  script::Extend(Element::kInterface, DeclareElement);
  script::Extend(HtmlElement::kInterface, DeclareHtmlElement);
  script::Extend(dom::SvgElement::kInterface, DeclareSvgElement);
}

void SetInnerText(HtmlElement& element, const script::Value& text) {
  std::string given = text.As<dom::NullAsEmpty>().text;
  if (given.find_first_of("\r\n") == std::string::npos) {
    return element.ReplaceChildrenWithText(std::move(given));
  }
  dom::Document& document = element.document();
  dom::DocumentFragment& fragment = document.CreateFragment();
  absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", "\n"}}, &given);
  bool is_first = true;
  for (const std::string_view line : base::Split(given, '\n')) {
    if (!std::exchange(is_first, false)) fragment.AppendChild(document.CreateElement("br"_atom));
    if (!line.empty()) fragment.AppendChild(document.CreateTextNode(std::string(line)));
  }
  dom::Tree::ReplaceAll(&fragment, element);
}

}  // namespace html
