#pragma once

#include <string>
#include <vector>

#include "renderer_proc/forms/form_control.h"
#include "renderer_proc/forms/option.h"

namespace dom {
class HtmlCollection;
}

namespace forms {

class OptionsCollection;

class Select final : public FormControl {
 public:
  static const script::Interface<Select> kInterface;
  explicit Select(const dom::ElementInit& init) : FormControl(init) { UpdateStates(); }

  // Good until the tree changes.
  std::vector<Option*> Options() const;
  // The same, as a collection that keeps what it found.
  dom::HtmlCollection& LiveOptions();
  // -1 if it is not there.
  int IndexOf(const Option* option) const;
  // The first that is selected. May be null.
  Option* selected_option() const { return selected_; }
  int selected_index() const { return IndexOf(selected_); }
  void SetSelectedIndex(int index);

  bool is_multiple() const { return HasAttribute("multiple"_atom); }
  // How many rows it shows.
  int DisplaySize() const;
  bool IsDropDown() const { return !is_multiple() && DisplaySize() == 1; }

  // The user chooses this option and no other.
  void Pick(Option& option);
  // Returns what the user has typed with no long pause, to search the options for.
  const std::string& AddTypedText(std::string_view text, base::TimePoint time);
  // HTML's "selectedness setting algorithm", after a change among the options.
  void AskForReset();
  void DidChangeOptionText() { DidChangeValue(); }

  // The members that `options` has too.
  void Add(dom::HtmlElement& element, const std::optional<script::Value>& before);
  void RemoveOption(int index);
  void SetLength(uint32_t length);

  void Reset() override;
  void AppendEntries(net::FormPairs& entries) const override;
  void DidFinishParsing() override { AskForReset(); }
  void Trace(script::Tracer& tracer) const override;

 private:
  static void Declare(script::Members& members);
  void SelectOnly(Option* chosen);
  void SetValue(const std::string& value);

  bool CanBeValidated() const override { return true; }
  void AddProblems(Problems& problems) const override;
  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override;
  void ChildrenChanged() override;

  Option* selected_ = nullptr;
  OptionsCollection* options_ = nullptr;
  std::string typed_text_;
  base::TimePoint last_typed_;
  // The children as they were, to tell when one was merely appended.
  dom::Node* known_last_child_ = nullptr;
  uint32_t known_child_count_ = 0;
};

}  // namespace forms
