#include "renderer_proc/forms/fieldset.h"

#include "renderer_proc/dom/collections.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/html/reflect.h"
#include "script/bindings.h"

namespace forms {

void Fieldset::AttributeChanged(dom::Atom name, const std::string* old_value,
                                const std::string* value) {
  FormControl::AttributeChanged(name, old_value, value);
  if (name != "disabled"_atom) return;
  for (dom::Element& element : dom::DescendantElements(*this)) {
    if (FormControl* control = AsFormControl(&element)) control->UpdateStates();
  }
}

const script::Interface<Fieldset> Fieldset::kInterface(
    "HTMLFieldSetElement", &dom::HtmlElement::kInterface, [](script::Members& members) {
      DeclareControlMembers(members);
      html::Reflect(members, "disabled:bool");
      members.Attribute("type", [](Fieldset& /*self*/) { return "fieldset"; });
      members.Attribute("elements", [](Fieldset& self) {
        return &dom::HtmlCollection::Of(self, "controls", [](const dom::Element& element) {
          return AsFormControl(&element) != nullptr;
        });
      });
    });

const script::Interface<Legend> Legend::kInterface(
    "HTMLLegendElement", &dom::HtmlElement::kInterface, [](script::Members& members) {
      members.Attribute("form", [](Legend& self) {
        const auto* fieldset = script::Cast<Fieldset>(self.parent());
        return fieldset ? fieldset->FormOwner() : nullptr;
      });
    });

}  // namespace forms
