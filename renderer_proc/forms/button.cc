#include "renderer_proc/forms/button.h"

#include "base/strings.h"
#include "renderer_proc/forms/form.h"
#include "renderer_proc/forms/label.h"
#include "renderer_proc/forms/popover.h"
#include "renderer_proc/html/reflect.h"
#include "script/bindings.h"

namespace forms {

bool Button::HasType(std::string_view type) const {
  return base::EqualsIgnoreCase(GetAttribute("type"_atom), type);
}

void Button::AppendEntries(net::FormPairs& entries) const {
  if (IsSubmitButton()) entries.emplace_back(control_name(), GetAttribute("value"_atom));
}

void Button::ActivationBehavior(web::Event& /*click*/) {
  Form* owner = IsDisabled() ? nullptr : form();
  if (owner && IsSubmitButton()) {
    owner->RequestSubmit(this);
  } else if (owner && HasType("reset")) {
    owner->Reset();
  } else if (!IsDisabled()) {
    ActivatePopoverTarget(*this);
  }
}

void DeclareSubmitAttributes(script::Members& members) {
  html::Reflect(members, "formAction:url formEnctype formMethod formNoValidate:bool formTarget");
}

const script::Interface<Button> Button::kInterface(
    "HTMLButtonElement", &dom::HtmlElement::kInterface, [](script::Members& members) {
      DeclareControlMembers(members);
      DeclareLabels(members);
      DeclareSubmitAttributes(members);
      DeclarePopoverTarget(members);
      html::Reflect(members, "disabled:bool type:enum(submit|reset|button;submit) value");
    });

}  // namespace forms
