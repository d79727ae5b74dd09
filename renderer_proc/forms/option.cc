#include "renderer_proc/forms/option.h"

#include "absl/strings/str_join.h"
#include "base/strings.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/forms/select.h"
#include "renderer_proc/html/reflect.h"
#include "script/bindings.h"

namespace forms {
namespace {

Option& NewOption(const std::optional<std::string>& text, std::optional<std::string> value,
                  std::optional<bool> default_selected, std::optional<bool> selected) {
  auto& option =
      static_cast<Option&>(dom::Window::Current().document().CreateElement("option"_atom));
  option.ReplaceChildrenWithText(text.value_or(""));
  if (value) option.SetAttribute("value"_atom, std::move(*value));
  option.ToggleAttribute("selected"_atom, default_selected.value_or(false));
  option.SetSelectedness(selected.value_or(false));
  return option;
}

}  // namespace

Select* Option::select() const {
  dom::Node* list = parent();
  return script::Cast<Select>(dom::IsHtmlElement(list, "optgroup"_atom) ? list->parent() : list);
}

std::string Option::Text() const {
  std::string text = DescendantText();
  absl::RemoveExtraAsciiWhitespace(&text);
  std::ranges::replace_if(text, absl::ascii_isspace, ' ');
  return text;
}

std::string Option::Label() const {
  const std::string& label = GetAttribute("label"_atom);
  return label.empty() ? Text() : label;
}

std::string Option::Value() const {
  const std::string* value = FindAttribute("value"_atom);
  return value ? *value : Text();
}

bool Option::IsDisabled() const {
  return HasAttribute("disabled"_atom) || (dom::IsHtmlElement(parent(), "optgroup"_atom) &&
                                           parent_element()->HasAttribute("disabled"_atom));
}

dom::Element* Option::FormOwner() const { return select() ? select()->FormOwner() : nullptr; }

void Option::SetSelected(bool selected) {
  if (selected == this->selected()) return;
  SetSelectedness(selected);
  if (Select* list = select()) list->AskForReset();
}

void Option::AttributeChanged(dom::Atom name, const std::string* old_value,
                              const std::string* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (name == "selected"_atom && !is_dirty_) SetSelected(value != nullptr);
  if (name == "disabled"_atom) SetState(dom::State::kDisabled, IsDisabled());
  if (name == "label"_atom || name == "value"_atom) ChildrenChanged();
}

void Option::ChildrenChanged() {
  if (Select* list = select()) list->DidChangeOptionText();
}

const script::Interface<Option> Option::kInterface(
    "HTMLOptionElement", &dom::HtmlElement::kInterface, [](script::Members& members) {
      members.Constructor(NewOption);  // Script calls it by its other name, Option.
      html::Reflect(members, "defaultSelected=selected:bool disabled:bool");
      members.Attribute("form", &Option::FormOwner);
      members.Attribute("label", &Option::Label, [](Option& self, std::string label) {
        self.SetAttribute("label"_atom, std::move(label));
      });
      members.Attribute("value", &Option::Value, [](Option& self, std::string value) {
        self.SetAttribute("value"_atom, std::move(value));
      });
      members.Attribute("text", &Option::Text, [](Option& self, std::string text) {
        self.ReplaceChildrenWithText(std::move(text));
      });
      members.Attribute("selected", &Option::selected, [](Option& self, bool selected) {
        self.is_dirty_ = true;
        self.SetSelected(selected);
      });
      members.Attribute(
          "index", [](Option& self) { return self.select() ? self.select()->IndexOf(&self) : 0; });
    });

void OptionGroup::AttributeChanged(dom::Atom name, const std::string* old_value,
                                   const std::string* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (name != "disabled"_atom) return;
  SetState(dom::State::kDisabled, value != nullptr);
  for (dom::Element& child : dom::ChildElements(*this)) {
    if (auto* option = script::Cast<Option>(&child)) {
      option->SetState(dom::State::kDisabled, option->IsDisabled());
    }
  }
}

void OptionGroup::ChildrenChanged() {
  if (auto* list = script::Cast<Select>(parent())) list->AskForReset();
}

const script::Interface<OptionGroup> OptionGroup::kInterface(
    "HTMLOptGroupElement", &dom::HtmlElement::kInterface,
    [](script::Members& members) { html::Reflect(members, "disabled:bool label"); });

}  // namespace forms
