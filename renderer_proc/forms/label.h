#pragma once

#include "renderer_proc/dom/element.h"

namespace forms {

class Label final : public dom::HtmlElement {
 public:
  static const script::Interface<Label> kInterface;
  using HtmlElement::HtmlElement;

  // HTML's "labeled control". May be null.
  dom::Element* Control() const;

  bool HasActivationBehavior() const override { return true; }
  void ActivationBehavior(web::Event& click) override;

 private:
  bool is_clicking_control_ = false;
};

// `labels`, for the elements that a label can stand for.
void DeclareLabels(script::Members& members);

}  // namespace forms
