#include "renderer_proc/forms/text_area.h"

#include "absl/strings/str_replace.h"
#include "renderer_proc/dom/utf16.h"
#include "renderer_proc/html/reflect.h"
#include "script/bindings.h"

namespace forms {
namespace {

std::string NormalizeNewlines(const std::string& text) {
  return absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}});
}

}  // namespace

void TextArea::Reset() { SetDefaultText(NormalizeNewlines(ChildText())); }

void TextArea::ChildrenChanged() {
  if (!is_dirty()) Reset();
}

void TextArea::AddProblems(Problems& problems) const {
  if (text().empty() && HasAttribute("required"_atom)) {
    problems.push_back({Problem::Kind::kValueMissing, "Please fill out this field."});
  }
  AddLengthProblems(problems);
}

const script::Interface<TextArea> TextArea::kInterface(
    "HTMLTextAreaElement", &dom::HtmlElement::kInterface, [](script::Members& members) {
      DeclareTextMembers(members);
      html::Reflect(members, "cols:unsigned(20) rows:unsigned(2) wrap");
      members.Attribute("type", [](TextArea& /*self*/) { return "textarea"; });
      members.Attribute(
          "defaultValue", [](TextArea& self) { return self.ChildText(); },
          [](TextArea& self, std::string text) { self.ReplaceChildrenWithText(std::move(text)); });
      members.Attribute(
          "value", [](TextArea& self) { return self.Value(); },
          [](TextArea& self, const script::Value& value) {
            self.SetDirtyText(NormalizeNewlines(NullToEmpty(value)));
          });
      members.Attribute("textLength",
                        [](TextArea& self) { return dom::CountCodeUnits(self.text()); });
    });

}  // namespace forms
