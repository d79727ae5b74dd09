#pragma once

#include "renderer_proc/forms/form_events.h"

namespace forms {

class Details final : public dom::HtmlElement {
 public:
  static const script::Interface<Details> kInterface;
  using HtmlElement::HtmlElement;

 private:
  void CloseOthersOfSameName();
  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override;

  ToggleTaskTracker toggle_task_;
};

// To script it is a plain HTMLElement.
class Summary final : public dom::HtmlElement {
 public:
  using HtmlElement::HtmlElement;

  bool HasActivationBehavior() const override;
  void ActivationBehavior(web::Event& click) override;
};

// Whether it is the first <summary> of a <details>, which is the one that opens and closes it.
bool IsSummaryOfDetails(const dom::Element& element);

}  // namespace forms
