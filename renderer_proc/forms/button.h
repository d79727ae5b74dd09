#pragma once

#include "renderer_proc/forms/form_control.h"

namespace forms {

class Button final : public FormControl {
 public:
  static const script::Interface<Button> kInterface;
  explicit Button(const dom::ElementInit& init) : FormControl(init) { UpdateStates(); }

  bool IsSubmitButton() const override { return !HasType("button") && !HasType("reset"); }
  void AppendEntries(net::FormPairs& entries) const override;

  bool HasActivationBehavior() const override { return true; }
  void ActivationBehavior(web::Event& click) override;

 private:
  bool HasType(std::string_view type) const;
  bool CanBeValidated() const override { return IsSubmitButton(); }
};

// `formAction` and the others by which a button overrides its form.
void DeclareSubmitAttributes(script::Members& members);

}  // namespace forms
