#pragma once

#include <optional>

#include "renderer_proc/dom/element.h"

namespace forms {

// What <progress> and <meter> share: their state is all in numeric attributes.
class Gauge : public dom::HtmlElement {
 public:
  using HtmlElement::HtmlElement;

  // From 0 to 1. Nothing if it is indeterminate.
  virtual std::optional<double> Fraction() const = 0;

 protected:
  double NumberOr(dom::Atom attribute, double fallback) const;
  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override;
};

class Progress final : public Gauge {
 public:
  static const script::Interface<Progress> kInterface;
  explicit Progress(const dom::ElementInit& init);

  std::optional<double> Fraction() const override;

 private:
  double Max() const;
  double Value() const;
};

class Meter final : public Gauge {
 public:
  static const script::Interface<Meter> kInterface;
  using Gauge::Gauge;

  std::optional<double> Fraction() const override;

 private:
  double Min() const { return NumberOr("min"_atom, 0); }
  double Max() const;
  double Clamped(dom::Atom attribute, double fallback) const;
  double Low() const { return Clamped("low"_atom, Min()); }
};

}  // namespace forms
