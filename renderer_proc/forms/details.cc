#include "renderer_proc/forms/details.h"

#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/html/reflect.h"
#include "script/bindings.h"

namespace forms {

void Details::AttributeChanged(dom::Atom name, const std::string* old_value,
                               const std::string* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  const bool is_open = value != nullptr;
  if (name != "open"_atom || is_open == (old_value != nullptr)) return;
  SetState(dom::State::kOpen, is_open);
  toggle_task_.Queue(*this, is_open);
  if (is_open) CloseOthersOfSameName();
}

void Details::CloseOthersOfSameName() {
  const std::string& group = GetAttribute("name"_atom);
  if (group.empty()) return;
  for (dom::Element& other : dom::InclusiveDescendantElements(Root())) {
    if (&other != this && other.Is("details"_atom) && other.HasAttribute("open"_atom) &&
        other.GetAttribute("name"_atom) == group) {
      return other.RemoveAttribute("open"_atom);
    }
  }
}

const script::Interface<Details> Details::kInterface("HTMLDetailsElement",
                                                     &dom::HtmlElement::kInterface,
                                                     [](script::Members& members) {
                                                       html::Reflect(members, "name open:bool");
                                                     });

bool IsSummaryOfDetails(const dom::Element& element) {
  return element.Is("summary"_atom) && dom::IsHtmlElement(element.parent(), "details"_atom) &&
         dom::FirstHtmlChild(element.parent(), "summary"_atom) == &element;
}

bool Summary::HasActivationBehavior() const { return IsSummaryOfDetails(*this); }

void Summary::ActivationBehavior(web::Event& /*click*/) {
  if (!IsSummaryOfDetails(*this)) return;
  dom::Element& details = *parent_element();
  details.ToggleAttribute("open"_atom, !details.HasAttribute("open"_atom));
}

}  // namespace forms
