#pragma once

#include <optional>
#include <string>

#include "renderer_proc/forms/input_type.h"
#include "renderer_proc/forms/number_range.h"
#include "renderer_proc/forms/text_control.h"

namespace forms {

// <input>.
class InputElement final : public TextControl {
 public:
  static const script::Interface<InputElement> kInterface;
  explicit InputElement(const dom::ElementInit& init) : TextControl(init) { UpdateStates(); }

  InputType input_type() const { return type_; }
  std::string Value() const override;
  void SetValue(const std::string& value);
  // By a slider or an arrow key. Returns whether that changed it.
  bool SetValueByUser(std::string_view value);
  std::optional<double> Number() const { return ToNumber(type_, Value()); }
  NumberRange Range() const { return NumberRange::Of(*this, type_); }
  // The value after so many steps up. Nothing if it would stay as it is.
  std::optional<std::string> SteppedValue(int count) const;

  bool checked() const { return checked_; }
  void SetChecked(bool checked);

  bool IsTextField() const override { return HasCaret(type_); }
  bool IsSubmitButton() const override;
  void Reset() override;
  void AppendEntries(net::FormPairs& entries) const override;
  void UpdateStates() override;

  bool HasActivationBehavior() const override { return true; }
  void LegacyPreActivationBehavior() override;
  void LegacyCanceledActivationBehavior() override;
  void ActivationBehavior(web::Event& click) override;

  void Trace(script::Tracer& tracer) const override;

 private:
  static void Declare(script::Members& members);

  std::string Sanitized(std::string_view value) const;
  void SetCheckedness(bool checked);
  void DidChangeType();
  void UpdateRadioGroup();
  void SetIndeterminate(bool indeterminate);

  std::string Filter(std::string_view typed) const override;
  bool ShowsSelection(bool or_throw) const override;
  bool CanBeValidated() const override;
  void AddProblems(Problems& problems) const override;
  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override;
  void CopyStateTo(dom::Element& copy) const override;
  void DidConnect() override;
  void DidDisconnect() override;

  InputType type_ = InputType::kText;
  bool checked_ = false;
  // Checkedness no longer follows the attribute.
  bool is_checkedness_dirty_ = false;
  bool is_indeterminate_ = false;
  // The name that the page's index of radio buttons has this under.
  std::string indexed_name_;

  // A box changes before the listeners of a click run. This undoes that if they cancel it.
  struct BeforeClick {
    bool was_checkable = false;
    bool checked = false;
    bool is_indeterminate = false;
    InputElement* checked_radio = nullptr;
  } before_click_;
};

// Null unless it is an <input> of this type.
inline InputElement* AsInput(const dom::Element* element, InputType type) {
  auto* input = script::Cast<InputElement>(const_cast<dom::Element*>(element));
  return input && input->input_type() == type ? input : nullptr;
}

}  // namespace forms
