#include "renderer_proc/forms/output.h"

#include "renderer_proc/forms/label.h"
#include "renderer_proc/html/reflect.h"
#include "script/bindings.h"

namespace forms {

void Output::Reset() {
  ReplaceChildrenWithText(DefaultValue());
  default_value_.reset();
}

void Output::SetDefaultValue(std::string text) {
  if (default_value_) {
    default_value_ = std::move(text);
  } else {
    ReplaceChildrenWithText(std::move(text));
  }
}

void Output::SetValue(std::string text) {
  default_value_ = DefaultValue();
  ReplaceChildrenWithText(std::move(text));
}

const script::Interface<Output> Output::kInterface(
    "HTMLOutputElement", &dom::HtmlElement::kInterface, [](script::Members& members) {
      DeclareControlMembers(members);
      DeclareLabels(members);
      html::Reflect(members, "htmlFor=for:tokens");
      members.Attribute("type", [](Output& /*self*/) { return "output"; });
      members.Attribute("defaultValue", &Output::DefaultValue, &Output::SetDefaultValue);
      members.Attribute(
          "value", [](Output& self) { return self.DescendantText(); }, &Output::SetValue);
    });

}  // namespace forms
