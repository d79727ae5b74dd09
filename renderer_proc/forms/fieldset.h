#pragma once

#include "renderer_proc/forms/form_control.h"

namespace forms {

class Fieldset final : public FormControl {
 public:
  static const script::Interface<Fieldset> kInterface;
  using FormControl::FormControl;

 private:
  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override;
};

class Legend final : public dom::HtmlElement {
 public:
  static const script::Interface<Legend> kInterface;
  using HtmlElement::HtmlElement;
};

}  // namespace forms
