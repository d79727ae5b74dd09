#include "renderer_proc/forms/select.h"

#include <algorithm>

#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/forms/label.h"
#include "renderer_proc/forms/options_collection.h"
#include "renderer_proc/html/reflect.h"
#include "script/bindings.h"

namespace forms {
namespace {

constexpr int kRowsOfMultiple = 4;
constexpr std::chrono::seconds kLongestTypingPause(1);
// HTML: a greater `length` is ignored.
constexpr uint32_t kMostOptions = 100'000;

bool IsListedOption(const dom::Element& element) {
  const auto* option = script::Cast<Option>(&element);
  return option && option->select();
}

}  // namespace

std::vector<Option*> Select::Options() const {
  std::vector<Option*> options;
  for (dom::Element& element : dom::DescendantElements(*this)) {
    if (IsListedOption(element)) options.push_back(static_cast<Option*>(&element));
  }
  return options;
}

dom::HtmlCollection& Select::LiveOptions() {
  return dom::HtmlCollection::Of(*this, "options", IsListedOption);
}

int Select::IndexOf(const Option* option) const {
  const std::vector<Option*> options = Options();
  const auto found = std::ranges::find(options, option);
  return found == options.end() ? -1 : static_cast<int>(found - options.begin());
}

int Select::DisplaySize() const {
  const int size = html::ParseInteger(GetAttribute("size"_atom)).value_or(0);
  if (size > 0) return size;
  return is_multiple() ? kRowsOfMultiple : 1;
}

void Select::SelectOnly(Option* chosen) {
  for (Option* option : Options()) option->SetSelectedness(option == chosen);
  if (chosen) chosen->set_dirty(true);
  selected_ = chosen;
  DidChangeValue();
}

void Select::SetSelectedIndex(int index) {
  SelectOnly(index < 0 ? nullptr : static_cast<Option*>(LiveOptions().Item(index)));
}

void Select::SetValue(const std::string& value) {
  const std::vector<Option*> options = Options();
  const auto found = std::ranges::find(options, value, &Option::Value);
  SelectOnly(found == options.end() ? nullptr : *found);
}

void Select::Pick(Option& option) {
  const bool changes =
      &option != selected_ || std::ranges::count_if(Options(), &Option::selected) > 1;
  SelectOnly(&option);
  if (changes) FireInputAndChange();
}

const std::string& Select::AddTypedText(std::string_view text, base::TimePoint time) {
  // The same letter again goes on to the next option that starts with it.
  if (time - last_typed_ > kLongestTypingPause || typed_text_ == text) typed_text_.clear();
  last_typed_ = time;
  return typed_text_ += text;
}

void Select::AskForReset() {
  const std::vector<Option*> options = Options();
  const auto first_selected = std::ranges::find_if(options, &Option::selected);
  Option* chosen = first_selected == options.end() ? nullptr : *first_selected;
  if (!is_multiple()) {
    // One that has just come, or was just selected, takes the place of the old one.
    for (Option* option : options) {
      if (option->selected() && option != selected_) chosen = option;
    }
    const auto first_enabled = std::ranges::find_if_not(options, &Option::IsDisabled);
    if (!chosen && IsDropDown() && first_enabled != options.end()) chosen = *first_enabled;
    for (Option* option : options) option->SetSelectedness(option == chosen);
  }
  selected_ = chosen;
  DidChangeValue();
}

// Appending an option seldom changes what is selected, and filling a long list must be linear.
void Select::ChildrenChanged() {
  const dom::Node* last = last_child();
  const bool was_appended = last && child_count() == known_child_count_ + 1 &&
                            last->previous_sibling() == known_last_child_;
  const auto* option = script::Cast<Option>(last);
  const bool is_settled = selected_ ? selected_->select() == this : !IsDropDown();
  known_last_child_ = last_child();
  known_child_count_ = child_count();
  if (was_appended && is_settled && (option ? !option->selected() : !last->is_element())) {
    NotifyContentChanged();
  } else {
    AskForReset();
  }
}

void Select::Add(dom::HtmlElement& element, const std::optional<script::Value>& before) {
  if (!element.Is("option"_atom) && !element.Is("optgroup"_atom)) {
    throw script::TypeError(
        "The provided value is not of type '(HTMLOptGroupElement or HTMLOptionElement)'.");
  }
  dom::Element* next = before ? script::Cast<dom::HtmlElement>(*before) : nullptr;
  if (before && !next && !before->is_null()) next = LiveOptions().Item(before->As<uint32_t>());
  (next && Contains(next->parent()) ? *next->parent() : *this).InsertBefore(element, next);
}

void Select::RemoveOption(int index) {
  if (dom::Element* option = index < 0 ? nullptr : LiveOptions().Item(index)) option->Remove();
}

void Select::SetLength(uint32_t length) {
  if (length > kMostOptions) return;
  const std::vector<Option*> found = Options();
  const std::vector<script::Root<Option>> options(found.begin(), found.end());
  for (size_t i = options.size(); i-- > length;) options[i]->Remove();
  for (size_t i = options.size(); i < length; ++i) {
    AppendChild(document().CreateElement("option"_atom));
  }
}

void Select::Reset() {
  for (Option* option : Options()) {
    option->set_dirty(false);
    option->SetSelectedness(option->HasAttribute("selected"_atom));
  }
  selected_ = nullptr;
  AskForReset();
}

void Select::AppendEntries(net::FormPairs& entries) const {
  for (const Option* option : Options()) {
    if (option->selected() && !option->IsDisabled()) {
      entries.emplace_back(control_name(), option->Value());
    }
  }
}

void Select::AddProblems(Problems& problems) const {
  if (!HasAttribute("required"_atom)) return;
  const bool shows_placeholder =
      selected_ && IsDropDown() && selected_ == FirstElementChild() && selected_->Value().empty();
  if (!selected_ || shows_placeholder) {
    problems.push_back({Problem::Kind::kValueMissing, "Please select an item in the list."});
  }
}

void Select::AttributeChanged(dom::Atom name, const std::string* old_value,
                              const std::string* value) {
  FormControl::AttributeChanged(name, old_value, value);
  if (name == "multiple"_atom || name == "size"_atom) AskForReset();
}

void Select::Trace(script::Tracer& tracer) const {
  FormControl::Trace(tracer);
  tracer.Visit(selected_, options_, known_last_child_);
}

void Select::Declare(script::Members& members) {
  DeclareControlMembers(members);
  DeclareLabels(members);
  html::Reflect(members, "autocomplete disabled:bool multiple:bool required:bool size:unsigned(0)");
  const auto length = [](Select& self) { return self.LiveOptions().Length(); };
  const auto item = [](Select& self, size_t index) { return self.LiveOptions().Item(index); };
  members.Attribute(
      "type", [](Select& self) { return self.is_multiple() ? "select-multiple" : "select-one"; });
  members.Attribute("options", [](Select& self) {
    if (!self.options_) self.options_ = &script::New<OptionsCollection>(self);
    return self.options_;
  });
  members.Attribute("selectedOptions",
                    [](Select& self) { return &script::New<SelectedOptions>(self); });
  members.Attribute("length", length, &Select::SetLength);
  members.Attribute("selectedIndex", &Select::selected_index, &Select::SetSelectedIndex);
  members.Attribute(
      "value", [](Select& self) { return self.selected_ ? self.selected_->Value() : ""; },
      &Select::SetValue);
  members.Method("add", &Select::Add);
  members.Method("item", item);
  members.Method("namedItem", [](Select& self, std::string_view name) {
    return self.LiveOptions().NamedItem(name);
  });
  members.Method("remove", [](Select& self, std::optional<int> index) {
    index ? self.RemoveOption(*index) : self.Remove();
  });
  members.Indexed(length, item);
}

const script::Interface<Select> Select::kInterface("HTMLSelectElement",
                                                   &dom::HtmlElement::kInterface, Declare);

}  // namespace forms
