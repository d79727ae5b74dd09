#pragma once

#include <string>

#include "net/form_encoding.h"
#include "renderer_proc/dom/element.h"
#include "renderer_proc/forms/validity.h"

namespace forms {

class Form;

// HTML's "listed element": an input, button, select, textarea, output or fieldset.
class FormControl : public dom::HtmlElement {
 public:
  using HtmlElement::HtmlElement;

  Form* form() const;
  dom::Element* FormOwner() const override;
  const std::string& control_name() const { return GetAttribute("name"_atom); }
  // By its own attribute, or by that of a fieldset around it.
  virtual bool IsDisabled() const;

  virtual bool IsSubmitButton() const { return false; }
  virtual void Reset() {}
  // What the control adds to its form's data, if it is enabled and has a name.
  virtual void AppendEntries(net::FormPairs& /*entries*/) const {}

  bool WillValidate() const { return CanBeValidated() && !IsDisabled(); }
  Problems FindProblems() const;
  // Fires `invalid` if it is not valid. The second also shows the user, unless that is cancelled.
  bool CheckValidity();
  bool ReportValidity();

  // Brings up to date the states that selectors match.
  virtual void UpdateStates();
  // The user has changed the value, and has finished.
  void FireInputAndChange();

  void Trace(script::Tracer& tracer) const override;

 protected:
  // `form`, `name`, and the members of constraint validation.
  static void DeclareControlMembers(script::Members& members);

  virtual bool CanBeValidated() const { return false; }
  virtual void AddProblems(Problems& /*problems*/) const {}
  // After any change to what the control shows.
  void DidChangeValue();

  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override;
  void DidConnect() override { UpdateStates(); }
  void DidDisconnect() override { UpdateStates(); }

 private:
  std::string custom_error_;
  ValidityState* validity_ = nullptr;
  // The form that counts this among its invalid controls.
  Form* invalid_in_ = nullptr;
};

// Null when it is null or another kind of element.
inline FormControl* AsFormControl(const dom::Element* element) {
  return dynamic_cast<FormControl*>(const_cast<dom::Element*>(element));
}

// For members that several interfaces share, which cannot name one of them as the class of `this`.
template <typename T>
T& Self(dom::HtmlElement& self) {
  if (auto* control = dynamic_cast<T*>(&self)) return *control;
  throw script::Exception(script::NewError(script::ErrorType::kTypeError, "Illegal invocation"));
}

}  // namespace forms
