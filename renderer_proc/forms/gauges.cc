#include "renderer_proc/forms/gauges.h"

#include <algorithm>
#include <cmath>

#include "base/strings.h"
#include "renderer_proc/forms/input_type.h"
#include "renderer_proc/forms/label.h"
#include "script/bindings.h"

namespace forms {
namespace {

// Setting the property sets the attribute, but reading it applies limits and defaults.
template <typename Getter>
void DeclareNumber(script::Members& members, const char* name, Getter get) {
  members.Attribute(name, get, [name](dom::HtmlElement& self, double number) {
    if (!std::isfinite(number)) throw script::TypeError("The provided double value is non-finite.");
    self.SetAttribute(dom::Atom(name), FormatNumber(number));
  });
}

}  // namespace

double Gauge::NumberOr(dom::Atom attribute, double fallback) const {
  return ParseNumber(base::Trim(GetAttribute(attribute))).value_or(fallback);
}

void Gauge::AttributeChanged(dom::Atom name, const std::string* old_value,
                             const std::string* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  SetState(dom::State::kIndeterminate, !Fraction());
  NotifyContentChanged();
}

Progress::Progress(const dom::ElementInit& init) : Gauge(init) {
  SetState(dom::State::kIndeterminate, true);
}

double Progress::Max() const {
  const double max = NumberOr("max"_atom, 1);
  return max > 0 ? max : 1;
}

double Progress::Value() const { return std::clamp(NumberOr("value"_atom, 0), 0.0, Max()); }

std::optional<double> Progress::Fraction() const {
  return HasAttribute("value"_atom) ? std::optional(Value() / Max()) : std::nullopt;
}

const script::Interface<Progress> Progress::kInterface(
    "HTMLProgressElement", &dom::HtmlElement::kInterface, [](script::Members& members) {
      DeclareLabels(members);
      DeclareNumber(members, "value", &Progress::Value);
      DeclareNumber(members, "max", &Progress::Max);
      members.Attribute("position", [](Progress& self) { return self.Fraction().value_or(-1); });
    });

double Meter::Max() const { return std::max(NumberOr("max"_atom, 1), Min()); }

double Meter::Clamped(dom::Atom attribute, double fallback) const {
  return std::clamp(NumberOr(attribute, fallback), Min(), Max());
}

std::optional<double> Meter::Fraction() const {
  return Max() > Min() ? (Clamped("value"_atom, 0) - Min()) / (Max() - Min()) : 0;
}

const script::Interface<Meter> Meter::kInterface(
    "HTMLMeterElement", &dom::HtmlElement::kInterface, [](script::Members& members) {
      DeclareLabels(members);
      DeclareNumber(members, "value", [](Meter& self) { return self.Clamped("value"_atom, 0); });
      DeclareNumber(members, "min", &Meter::Min);
      DeclareNumber(members, "max", &Meter::Max);
      DeclareNumber(members, "low", &Meter::Low);
      DeclareNumber(members, "high", [](Meter& self) {
        return std::max(self.Clamped("high"_atom, self.Max()), self.Low());
      });
      DeclareNumber(members, "optimum", [](Meter& self) {
        return self.Clamped("optimum"_atom, (self.Min() + self.Max()) / 2);
      });
    });

}  // namespace forms
