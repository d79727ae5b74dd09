#include "renderer_proc/css/install.h"

#include "renderer_proc/css/cssom/media_query_list.h"
#include "renderer_proc/css/cssom/rule_objects.h"
#include "renderer_proc/css/cssom/style_declaration.h"
#include "renderer_proc/css/cssom/style_sheet.h"
#include "renderer_proc/css/queries.h"
#include "renderer_proc/css/rules/conditions.h"
#include "renderer_proc/css/syntax/serialize.h"
#include "renderer_proc/dom/collections.h"
#include "renderer_proc/dom/window.h"
#include "script/bindings.h"

namespace css {
namespace {

using script::Members;

void DeclareQueries(Members& members) {
  members.Method("querySelector", QuerySelector);
  members.Method("querySelectorAll",
                 [](dom::Node& self, const std::string& selectors) -> dom::NodeList& {
                   return dom::NodeList::Static(QuerySelectorAll(self, selectors));
                 });
}

void DeclareStyle(Members& members) {
  members.Attribute("style", InlineStyleOf,
                    [](dom::Element& self, const script::Nullable<std::string>& text) {
                      InlineStyleOf(self).SetText(text.value_or(""));
                    });
}

bool Supports(const std::string& first, const std::optional<std::string>& value) {
  if (value) return IsSupported(first, Tokens(*value).stream());
  // The outer parentheses of a condition may be left out.
  const Tokens tokens(first);
  return EvaluateSupports(tokens.stream()).value_or(IsSupportedDeclaration(tokens.stream()));
}

void DeclareGlobals(Members& members) {
  members.Function(
      "getComputedStyle",
      [](dom::Element& element, const std::optional<std::string>& pseudo) -> CSSStyleDeclaration& {
        return NewComputedDeclaration(element, pseudo.value_or(""));
      });
  members.Lazy("CSS", [] {
    return script::NewNamespace("CSS", [](Members& css) {
      css.Function("supports", Supports);
      css.Function("escape", SerializeIdentifier);
    });
  });
}

}  // namespace

void Install(dom::Window& window) {
  script::Extend(dom::DocumentFragment::kInterface, DeclareQueries);
  script::Extend(dom::Document::kInterface, [](Members& members) {
    DeclareQueries(members);
    members.Attribute("styleSheets", StyleSheetsOf);
  });
  script::Extend(dom::Element::kInterface, [](Members& members) {
    DeclareQueries(members);
    members.Method("matches", Matches);
    members.Method("webkitMatchesSelector", Matches);
    members.Method("closest", Closest);
  });
  script::Extend(dom::HtmlElement::kInterface, DeclareStyle);
  script::Extend(dom::SvgElement::kInterface, DeclareStyle);
  script::ExtendGlobal(DeclareGlobals);
  script::Expose(CSSStyleDeclaration::kInterface);
  ExposeStyleSheets();
  ExposeRules();
  InstallMatchMedia(window);
}

}  // namespace css
