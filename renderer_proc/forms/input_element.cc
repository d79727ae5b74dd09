#include "renderer_proc/forms/input_element.h"

#include "base/strings.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/forms/form.h"
#include "renderer_proc/forms/input_constraints.h"
#include "renderer_proc/forms/popover.h"
#include "renderer_proc/forms/radio_group.h"

namespace forms {

std::string InputElement::Value() const {
  if (type_ == InputType::kFile) return "";
  if (IsCheckable(type_) && !HasAttribute("value"_atom)) return "on";
  if (!HasOwnValue(type_)) return GetAttribute("value"_atom);
  // Chromium: halfway through typing "1.5", the value is "1".
  const bool is_unfinished = type_ == InputType::kNumber && text().ends_with('.');
  return Sanitize(type_, std::string_view(text()).substr(0, text().size() - is_unfinished));
}

void InputElement::SetValue(const std::string& value) {
  if (HasOwnValue(type_)) {
    SetDirtyText(Sanitized(value));
  } else if (type_ != InputType::kFile) {
    SetAttribute("value"_atom, value);
  } else if (!value.empty()) {
    throw script::DomException("InvalidStateError",
                               "This input element accepts a filename, which may only be "
                               "programmatically set to the empty string.");
  }
}

bool InputElement::SetValueByUser(std::string_view value) {
  const std::string sanitized = Sanitized(value);
  return sanitized != text() && Edit({0, text().size()}, sanitized);
}

std::string InputElement::Sanitized(std::string_view value) const {
  if (type_ != InputType::kRange) return Sanitize(type_, value);
  const NumberRange range = Range();
  return FormatNumber(range.Clamp(ParseNumber(value).value_or((range.min + range.max) / 2)));
}

std::optional<std::string> InputElement::SteppedValue(int count) const {
  const std::optional<double> stepped = Range().Stepped(Number().value_or(0), count);
  if (!stepped || stepped == Number()) return std::nullopt;
  return FromNumber(type_, *stepped);
}

std::string InputElement::Filter(std::string_view typed) const {
  std::string accepted(typed);
  if (type_ == InputType::kNumber) {
    std::erase_if(accepted, [](char c) {
      return std::string_view("0123456789.eE+-").find(c) == std::string_view::npos;
    });
  }
  return accepted;
}

bool InputElement::ShowsSelection(bool or_throw) const {
  if (!HasSelectionApi(type_) && or_throw) {
    throw script::DomException("InvalidStateError",
                               base::StrCat("The input element's type ('", NameOf(type_),
                                            "') does not support selection."));
  }
  return HasSelectionApi(type_);
}

void InputElement::SetChecked(bool checked) {
  is_checkedness_dirty_ = true;
  SetCheckedness(checked);
}

void InputElement::SetCheckedness(bool checked) {
  if (checked == checked_) return;
  checked_ = checked;
  DidChangeValue();
  if (type_ != InputType::kRadio) return;
  for (InputElement* other : RadioGroupOf(*this)) {
    if (other == this) continue;
    if (checked) other->checked_ = false;
    other->UpdateStates();
  }
}

void InputElement::SetIndeterminate(bool indeterminate) {
  is_indeterminate_ = indeterminate;
  DidChangeValue();
}

// A checked button that joins a group unchecks the others.
void InputElement::UpdateRadioGroup() {
  const bool is_radio = type_ == InputType::kRadio;
  std::string name = is_radio && IsInActiveDocument() ? control_name() : "";
  if (name == indexed_name_) return;
  MoveInRadioIndex(*this, indexed_name_, name);
  indexed_name_ = std::move(name);
  if (!indexed_name_.empty() && std::exchange(checked_, false)) SetCheckedness(true);
}

bool InputElement::IsSubmitButton() const {
  return type_ == InputType::kSubmit || type_ == InputType::kImage;
}

void InputElement::Reset() {
  SetDefaultText(HasOwnValue(type_) ? Sanitized(GetAttribute("value"_atom)) : "");
  is_checkedness_dirty_ = false;
  SetCheckedness(HasAttribute("checked"_atom));
}

void InputElement::AppendEntries(net::FormPairs& entries) const {
  const bool is_left_out = type_ == InputType::kReset || type_ == InputType::kButton ||
                           (IsCheckable(type_) && !checked_);
  if (!is_left_out) TextControl::AppendEntries(entries);
}

void InputElement::UpdateStates() {
  TextControl::UpdateStates();
  SetState(dom::State::kChecked, checked_ && IsCheckable(type_));
  SetState(dom::State::kIndeterminate, is_indeterminate_ && type_ == InputType::kCheckbox);
}

bool InputElement::CanBeValidated() const {
  return type_ != InputType::kHidden && type_ != InputType::kReset && type_ != InputType::kButton &&
         TextControl::CanBeValidated();
}

void InputElement::AddProblems(Problems& problems) const {
  AddInputProblems(*this, problems);
  if (IsFreeText(type_)) AddLengthProblems(problems);
}

void InputElement::LegacyPreActivationBehavior() {
  before_click_ = {IsCheckable(type_), checked_, is_indeterminate_};
  if (type_ == InputType::kCheckbox) {
    is_indeterminate_ = false;
    SetChecked(!checked_);
  } else if (type_ == InputType::kRadio) {
    before_click_.checked_radio = CheckedRadioInGroupOf(*this);
    SetChecked(true);
  }
}

void InputElement::LegacyCanceledActivationBehavior() {
  const BeforeClick before = std::exchange(before_click_, {});
  if (!before.was_checkable) return;
  SetIndeterminate(before.is_indeterminate);
  SetChecked(before.checked);
  if (before.checked_radio) before.checked_radio->SetChecked(true);
}

void InputElement::ActivationBehavior(web::Event& /*click*/) {
  const BeforeClick before = std::exchange(before_click_, {});
  if (IsCheckable(type_)) {
    // Chromium: not if it is as it was, though a listener may have made it so.
    if (is_connected() && checked_ != before.checked) FireInputAndChange();
    return;
  }
  Form* owner = IsDisabled() ? nullptr : form();
  if (owner && IsSubmitButton()) owner->RequestSubmit(this);
  if (owner && type_ == InputType::kReset) owner->Reset();
  if (type_ == InputType::kButton && !IsDisabled()) ActivatePopoverTarget(*this);
}

void InputElement::DidChangeType() {
  const InputType old_type = std::exchange(type_, ParseInputType(GetAttribute("type"_atom)));
  if (old_type == type_) return;
  if (HasOwnValue(old_type) && HasOwnValue(type_) && is_dirty()) {
    ReplaceText(Sanitized(text()));
  } else if (HasOwnValue(type_)) {
    SetDefaultText(Sanitized(GetAttribute("value"_atom)));
  } else {
    const std::string value = is_dirty() && type_ != InputType::kFile ? text() : "";
    SetDefaultText("");
    if (!value.empty()) SetAttribute("value"_atom, value);
  }
  UpdateRadioGroup();
}

void InputElement::AttributeChanged(dom::Atom name, const std::string* old_value,
                                    const std::string* value) {
  TextControl::AttributeChanged(name, old_value, value);
  if (name == "type"_atom) {
    DidChangeType();
  } else if (name == "name"_atom) {
    UpdateRadioGroup();
  } else if (name == "checked"_atom) {
    if (!is_checkedness_dirty_) SetCheckedness(value != nullptr);
  } else if (name == "value"_atom || name == "min"_atom || name == "max"_atom ||
             name == "step"_atom || name == "pattern"_atom || name == "multiple"_atom) {
    if (HasOwnValue(type_) && !is_dirty()) {
      SetDefaultText(Sanitized(GetAttribute("value"_atom)));
    } else {
      ReplaceText(type_ == InputType::kRange ? Sanitized(text()) : text());
    }
  }
}

void InputElement::CopyStateTo(dom::Element& copy) const {
  auto& input = static_cast<InputElement&>(copy);
  input.checked_ = checked_;
  input.is_checkedness_dirty_ = is_checkedness_dirty_;
  input.is_indeterminate_ = is_indeterminate_;
  TextControl::CopyStateTo(copy);
}

void InputElement::DidConnect() {
  UpdateRadioGroup();
  TextControl::DidConnect();
}

void InputElement::DidDisconnect() {
  UpdateRadioGroup();
  TextControl::DidDisconnect();
}

void InputElement::Trace(script::Tracer& tracer) const {
  TextControl::Trace(tracer);
  tracer.Visit(before_click_.checked_radio);
}

}  // namespace forms
