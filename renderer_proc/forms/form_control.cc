#include "renderer_proc/forms/form_control.h"

#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/forms/form.h"
#include "renderer_proc/forms/page_state.h"
#include "renderer_proc/html/reflect.h"
#include "script/bindings.h"

namespace forms {

// Simplified: the owner follows from the tree alone, so a <form> that the parser closed early, as
// in a table, loses its controls.
Form* FormControl::form() const {
  const std::string* id = FindAttribute("form"_atom);
  if (id && is_connected()) {
    return script::Cast<Form>(dom::GetElementByIdInTreeOf(*this, dom::Atom::Find(*id)));
  }
  return script::Cast<Form>(dom::ClosestHtmlElement(this, "form"_atom));
}

dom::Element* FormControl::FormOwner() const { return form(); }

bool FormControl::IsDisabled() const {
  if (HasAttribute("disabled"_atom)) return true;
  for (const dom::Element* child = this; const dom::Element* parent = child->parent_element();
       child = parent) {
    if (parent->Is("fieldset"_atom) && parent->HasAttribute("disabled"_atom) &&
        child != dom::FirstHtmlChild(parent, "legend"_atom)) {
      return true;
    }
  }
  return false;
}

Problems FormControl::FindProblems() const {
  Problems problems;
  if (!custom_error_.empty()) problems.push_back({Problem::Kind::kCustomError, custom_error_});
  if (WillValidate()) AddProblems(problems);
  return problems;
}

bool FormControl::CheckValidity() {
  if (!WillValidate() || FindProblems().empty()) return true;
  Fire("invalid", {.cancelable = true});
  return false;
}

bool FormControl::ReportValidity() {
  if (!WillValidate() || FindProblems().empty()) return true;
  if (Fire("invalid", {.cancelable = true})) PageState::Of(*this).hooks.focus(*this);
  return false;
}

void FormControl::UpdateStates() {
  const bool is_disabled = IsDisabled();
  const bool validates = !is_disabled && CanBeValidated();
  const bool is_invalid = validates && !FindProblems().empty();
  SetState(dom::State::kDisabled, is_disabled);
  SetState(dom::State::kInvalid, is_invalid);
  SetState(dom::State::kValid, validates && !is_invalid);

  Form* invalid_in = is_invalid ? form() : nullptr;
  if (invalid_in == invalid_in_) return;
  if (invalid_in_) invalid_in_->CountInvalidControls(-1);
  invalid_in_ = invalid_in;
  if (invalid_in_) invalid_in_->CountInvalidControls(+1);
}

void FormControl::DidChangeValue() {
  UpdateStates();
  NotifyContentChanged();
}

void FormControl::FireInputAndChange() {
  Fire("input", {.bubbles = true, .composed = true});
  Fire("change", {.bubbles = true});
}

void FormControl::AttributeChanged(dom::Atom name, const std::string* old_value,
                                   const std::string* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (name == "form"_atom) PageState::Of(*this).has_seen_form_attribute = true;
  if (name == "form"_atom || name == "disabled"_atom || name == "required"_atom ||
      name == "readonly"_atom || name == "type"_atom) {
    UpdateStates();
  }
}

void FormControl::Trace(script::Tracer& tracer) const {
  HtmlElement::Trace(tracer);
  tracer.Visit(validity_, invalid_in_);
}

void FormControl::DeclareControlMembers(script::Members& members) {
  using Element = dom::HtmlElement;
  html::Reflect(members, "name");
  members.Attribute("form", [](Element& self) { return self.FormOwner(); });
  members.Attribute("willValidate",
                    [](Element& self) { return Self<FormControl>(self).WillValidate(); });
  members.Attribute("validity", [](Element& self) {
    auto& control = Self<FormControl>(self);
    if (!control.validity_) control.validity_ = &script::New<ValidityState>(control);
    return control.validity_;
  });
  members.Attribute("validationMessage", [](Element& self) {
    const auto& control = Self<FormControl>(self);
    const Problems problems = control.FindProblems();
    return control.WillValidate() && !problems.empty() ? problems.front().message : "";
  });
  members.Method("checkValidity",
                 [](Element& self) { return Self<FormControl>(self).CheckValidity(); });
  members.Method("reportValidity",
                 [](Element& self) { return Self<FormControl>(self).ReportValidity(); });
  members.Method("setCustomValidity", [](Element& self, std::string message) {
    auto& control = Self<FormControl>(self);
    control.custom_error_ = std::move(message);
    control.UpdateStates();
  });
}

}  // namespace forms
