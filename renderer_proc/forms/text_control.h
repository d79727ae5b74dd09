#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "renderer_proc/forms/form_control.h"

namespace forms {

// Offsets in bytes. The caret is at `focus`.
struct Selection {
  size_t anchor = 0;
  size_t focus = 0;

  size_t start() const { return std::min(anchor, focus); }
  size_t end() const { return std::max(anchor, focus); }
  bool empty() const { return anchor == focus; }
  bool operator==(const Selection&) const = default;
};

// The start of the character before, or after, the one at this byte. They stop at the text's ends.
size_t PreviousCharacter(std::string_view text, size_t offset);
size_t NextCharacter(std::string_view text, size_t offset);

// What <input> and <textarea> share: text that the user edits, with a selection in it.
class TextControl : public FormControl {
 public:
  using FormControl::FormControl;

  // As the user sees it, which for a number may be no valid value.
  const std::string& text() const { return text_; }
  const Selection& selection() const { return selection_; }
  // Returns whether that changed it.
  bool SetSelection(Selection selection);
  // The same, but also has `select` fired.
  void Select(Selection selection);

  void QueueSelectionChange();

  virtual std::string Value() const { return text_; }
  // Whether it has a caret.
  virtual bool IsTextField() const { return true; }
  // The user replaces a range. Returns false if nothing came of it.
  bool Edit(Selection range, std::string_view replacement);
  // Fires `change` if the user's edits have changed the value since the last time.
  void CommitEdits();

  void AppendEntries(net::FormPairs& entries) const override;
  void UpdateStates() override;

 protected:
  // The members of HTML's "APIs for the text control selections", and others that both have.
  static void DeclareTextMembers(script::Members& members);

  // HTML's "dirty value flag": the value no longer follows the default.
  bool is_dirty() const { return is_dirty_; }
  // For script's `value`: the caret goes to the end.
  void SetDirtyText(std::string text);
  void SetDefaultText(std::string text);
  void ReplaceText(std::string text);

  // What is left of typed text that the field accepts.
  virtual std::string Filter(std::string_view typed) const { return std::string(typed); }
  // Throws, or returns false, if script may not see the selection.
  virtual bool ShowsSelection(bool /*or_throw*/) const { return true; }
  bool CanBeValidated() const override { return !HasAttribute("readonly"_atom); }
  void AddLengthProblems(Problems& problems) const;

  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override;
  void CopyStateTo(dom::Element& copy) const override;

 private:
  std::optional<uint32_t> FindLength(dom::Atom attribute) const;
  std::optional<uint32_t> ScriptOffset(size_t offset) const;
  void SetSelectionRange(uint32_t start, uint32_t end, bool backward);
  void SetRangeText(const std::string& replacement, std::optional<uint32_t> start,
                    std::optional<uint32_t> end, const std::optional<std::string>& mode);

  std::string text_;
  Selection selection_;
  // Held from the user's first edit until it is committed.
  std::optional<std::string> value_before_edits_;
  bool is_dirty_ = false;
  bool was_last_changed_by_user_ = false;
  bool is_selection_change_queued_ = false;
};

// Null unless it is a control with a caret.
inline TextControl* AsTextField(const dom::Element* element) {
  auto* control = dynamic_cast<TextControl*>(const_cast<dom::Element*>(element));
  return control && control->IsTextField() ? control : nullptr;
}

// A `value` that script assigns, where null means "".
std::string NullToEmpty(const script::Value& value);

}  // namespace forms
