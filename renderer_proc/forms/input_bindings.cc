// What script sees of <input>.
#include <cmath>
#include <cstring>
#include <limits>

#include "base/strings.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/forms/button.h"
#include "renderer_proc/forms/input_element.h"
#include "renderer_proc/html/reflect.h"
#include "script/bindings.h"

namespace forms {
namespace {

void SetNumber(InputElement& input, double number) {
  if (!IsNumeric(input.input_type())) {
    throw script::DomException("InvalidStateError",
                               "This input element does not support Number values.");
  }
  input.SetValue(FromNumber(input.input_type(), number));
}

bool HasDate(InputType type) { return type >= InputType::kDate && type <= InputType::kTime; }

script::Value GetDate(InputElement& input) {
  const std::optional<double> time =
      input.input_type() == InputType::kMonth
          ? ToNumber(InputType::kDate, base::StrCat(input.Value(), "-01"))
          : input.Number();
  if (!time || !HasDate(input.input_type())) return script::Value::Null();
  return script::Global().Get("Date").Construct(base::JsLane("valueAsDate"),
                                                std::array{script::Value::From(*time)});
}

void SetDate(InputElement& input, const script::Value& date) {
  const InputType type = input.input_type();
  if (!HasDate(type)) {
    throw script::DomException("InvalidStateError",
                               "This input element does not support Date values.");
  }
  const double time = date.is_nullish() ? std::nan("") : date.As<double>();
  input.SetValue(type == InputType::kMonth
                     ? FromNumber(InputType::kDate, time).substr(0, std::strlen("yyyy-mm"))
                     : FromNumber(type, time));
}

void Step(InputElement& input, int count) {
  if (!IsNumeric(input.input_type())) {
    throw script::DomException("InvalidStateError", "This form element is not steppable.");
  }
  if (!input.Range().step) {
    throw script::DomException("InvalidStateError",
                               "This form element does not have an allowed value step.");
  }
  if (const std::optional<std::string> value = input.SteppedValue(count)) input.SetValue(*value);
}

dom::Element* FindDataList(InputElement& input) {
  dom::Element* list =
      dom::GetElementByIdInTreeOf(input, dom::Atom::Find(input.GetAttribute("list"_atom)));
  return dom::IsHtmlElement(list, "datalist"_atom) ? list : nullptr;
}

}  // namespace

void InputElement::Declare(script::Members& members) {
  DeclareTextMembers(members);
  DeclareSubmitAttributes(members);
  html::Reflect(members,
                "accept alt defaultChecked=checked:bool defaultValue=value max min multiple:bool "
                "pattern size:unsigned(20) src:url step");
  members.Attribute(
      "type", [](InputElement& self) { return NameOf(self.type_); },
      [](InputElement& self, std::string type) {
        self.SetAttribute("type"_atom, std::move(type));
      });
  members.Attribute(
      "value", &InputElement::Value,
      [](InputElement& self, const script::Value& value) { self.SetValue(NullToEmpty(value)); });
  members.Attribute(
      "valueAsNumber",
      [](InputElement& self) {
        return self.Number().value_or(std::numeric_limits<double>::quiet_NaN());
      },
      SetNumber);
  members.Attribute("valueAsDate", GetDate, SetDate);
  members.Attribute("checked", &InputElement::checked, &InputElement::SetChecked);
  members.Attribute(
      "indeterminate", [](InputElement& self) { return self.is_indeterminate_; },
      &InputElement::SetIndeterminate);
  members.Attribute("list", FindDataList);
  members.Method("stepUp", [](InputElement& self, std::optional<int> count) {
    Step(self, count.value_or(1));
  });
  members.Method("stepDown", [](InputElement& self, std::optional<int> count) {
    Step(self, -std::max(count.value_or(1), -std::numeric_limits<int>::max()));
  });
}

const script::Interface<InputElement> InputElement::kInterface("HTMLInputElement",
                                                               &dom::HtmlElement::kInterface,
                                                               Declare);

}  // namespace forms
