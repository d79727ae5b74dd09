#include "renderer_proc/forms/text_control.h"

#include <unicode/utf8.h>

#include <array>

#include "base/strings.h"
#include "renderer_proc/dom/utf16.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/forms/label.h"
#include "renderer_proc/forms/page_state.h"
#include "renderer_proc/html/reflect.h"
#include "script/bindings.h"

namespace forms {
namespace {

enum class SelectionMode { kSelect, kStart, kEnd, kPreserve };
constexpr auto kSelectionModes =
    std::to_array<std::string_view>({"select", "start", "end", "preserve"});

// The selection after setRangeText has put `length` bytes in the place of `range`.
Selection SelectionAfterReplacing(Selection old, Selection range, size_t length,
                                  SelectionMode mode) {
  const size_t new_end = range.start() + length;
  const auto follow = [&](size_t offset, size_t if_inside) {
    if (offset > range.end()) return offset - range.end() + new_end;
    return offset > range.start() ? if_inside : offset;
  };
  switch (mode) {
    case SelectionMode::kSelect:
      return {range.start(), new_end};
    case SelectionMode::kStart:
      return {range.start(), range.start()};
    case SelectionMode::kEnd:
      return {new_end, new_end};
    case SelectionMode::kPreserve:
      break;
  }
  return {follow(old.start(), range.start()), follow(old.end(), new_end)};
}

bool IsCharacterStart(std::string_view text, size_t offset) {
  return offset >= text.size() || !U8_IS_TRAIL(text[offset]);
}

}  // namespace

size_t PreviousCharacter(std::string_view text, size_t offset) {
  while (offset > 0 && !IsCharacterStart(text, --offset)) {
  }
  return offset;
}

size_t NextCharacter(std::string_view text, size_t offset) {
  while (offset < text.size() && !IsCharacterStart(text, ++offset)) {
  }
  return offset;
}

std::string NullToEmpty(const script::Value& value) {
  return value.is_null() ? "" : value.As<std::string>();
}

bool TextControl::SetSelection(Selection selection) {
  selection = {std::min(selection.anchor, text_.size()), std::min(selection.focus, text_.size())};
  if (selection == selection_) return false;
  selection_ = selection;
  if (HasState(dom::State::kFocus)) NotifyContentChanged();
  QueueSelectionChange();
  return true;
}

void TextControl::QueueSelectionChange() {
  if (!IsInActiveDocument() || std::exchange(is_selection_change_queued_, true)) return;
  window().loop().QueueTask(loop::TaskSource::kDomManipulation, "selectionchange",
                            [self = script::Root(this)] {
                              self->is_selection_change_queued_ = false;
                              self->Fire("selectionchange", {.bubbles = true});
                            });
}

void TextControl::Select(Selection selection) {
  if (!SetSelection(selection)) return;
  PageState::Of(*this).FireInNextFrame(
      *this, script::New<web::Event>("select", web::EventInit{.bubbles = true}));
}

void TextControl::ReplaceText(std::string text) {
  if (text != text_) {
    text_ = std::move(text);
    // An old offset may now be past the end, or inside a character.
    const auto mend = [this](size_t offset) {
      offset = std::min(offset, text_.size());
      return IsCharacterStart(text_, offset) ? offset : PreviousCharacter(text_, offset);
    };
    selection_ = {mend(selection_.anchor), mend(selection_.focus)};
  }
  DidChangeValue();
}

void TextControl::SetDirtyText(std::string text) {
  is_dirty_ = true;
  if (text == text_) return;
  was_last_changed_by_user_ = false;
  ReplaceText(std::move(text));
  SetSelection({text_.size(), text_.size()});
}

void TextControl::SetDefaultText(std::string text) {
  is_dirty_ = was_last_changed_by_user_ = false;
  value_before_edits_.reset();
  ReplaceText(std::move(text));
}

bool TextControl::Edit(Selection range, std::string_view replacement) {
  if (HasAttribute("readonly"_atom) || IsDisabled()) return false;
  const std::string accepted = Filter(replacement);
  if (accepted.empty() && (range.empty() || !replacement.empty())) return false;
  std::string text = text_;
  text.replace(range.start(), range.end() - range.start(), accepted);
  const std::optional<uint32_t> limit = FindLength("maxlength"_atom);
  if (limit && !accepted.empty() && dom::CountCodeUnits(text) > *limit) return false;

  if (!value_before_edits_) value_before_edits_ = Value();
  is_dirty_ = was_last_changed_by_user_ = true;
  ReplaceText(std::move(text));
  const size_t caret = range.start() + accepted.size();
  SetSelection({caret, caret});
  return true;
}

void TextControl::CommitEdits() {
  const std::optional<std::string> before = std::exchange(value_before_edits_, {});
  if (before && *before != Value()) Fire("change", {.bubbles = true});
}

void TextControl::AppendEntries(net::FormPairs& entries) const {
  entries.emplace_back(control_name(), Value());
}

void TextControl::UpdateStates() {
  FormControl::UpdateStates();
  SetState(dom::State::kPlaceholderShown,
           text_.empty() && IsTextField() && HasAttribute("placeholder"_atom));
}

std::optional<uint32_t> TextControl::FindLength(dom::Atom attribute) const {
  const std::optional<int> length = html::ParseInteger(GetAttribute(attribute));
  if (!length || *length < 0) return std::nullopt;
  return *length;
}

// Only what the user typed can be too long or too short.
void TextControl::AddLengthProblems(Problems& problems) const {
  if (!was_last_changed_by_user_ || text_.empty()) return;
  const size_t length = dom::CountCodeUnits(text_);
  const std::string now = base::StrCat(" (you are currently using ", length,
                                       length == 1 ? " character)." : " characters).");
  if (const auto most = FindLength("maxlength"_atom); most && length > *most) {
    problems.push_back({Problem::Kind::kTooLong, base::StrCat("Please shorten this text to ", *most,
                                                              " characters or less", now)});
  }
  if (const auto least = FindLength("minlength"_atom); least && length < *least) {
    problems.push_back(
        {Problem::Kind::kTooShort,
         base::StrCat("Please lengthen this text to ", *least, " characters or more", now)});
  }
}

void TextControl::AttributeChanged(dom::Atom name, const std::string* old_value,
                                   const std::string* value) {
  FormControl::AttributeChanged(name, old_value, value);
  if (name == "placeholder"_atom || name == "maxlength"_atom || name == "minlength"_atom ||
      name == "size"_atom || name == "rows"_atom || name == "cols"_atom) {
    DidChangeValue();
  }
}

void TextControl::CopyStateTo(dom::Element& copy) const {
  auto& control = static_cast<TextControl&>(copy);
  control.is_dirty_ = is_dirty_;
  control.ReplaceText(text_);
}

std::optional<uint32_t> TextControl::ScriptOffset(size_t offset) const {
  if (!ShowsSelection(false)) return std::nullopt;
  return dom::CountCodeUnits(std::string_view(text_).substr(0, offset));
}

void TextControl::SetSelectionRange(uint32_t start, uint32_t end, bool backward) {
  ShowsSelection(true);
  const size_t last = dom::ToByteOffset(text_, end);
  const size_t first = std::min(dom::ToByteOffset(text_, start), last);
  Select(backward ? Selection{last, first} : Selection{first, last});
}

void TextControl::SetRangeText(const std::string& replacement, std::optional<uint32_t> start,
                               std::optional<uint32_t> end,
                               const std::optional<std::string>& mode_name) {
  const auto mode = static_cast<SelectionMode>(
      script::ParseEnum(mode_name.value_or("preserve"), kSelectionModes, "SelectionMode"));
  ShowsSelection(true);
  Selection range = selection_;
  if (start && end) {
    if (*start > *end) {
      throw script::DomException(
          "IndexSizeError", base::StrCat("The provided start value (", *start,
                                         ") is larger than the provided end value (", *end, ")."));
    }
    range = {dom::ToByteOffset(text_, *start), dom::ToByteOffset(text_, *end)};
  }
  const Selection after = SelectionAfterReplacing(selection_, range, replacement.size(), mode);
  is_dirty_ = true;
  ReplaceText(std::string(text_).replace(range.start(), range.end() - range.start(), replacement));
  Select(after);
}

void TextControl::DeclareTextMembers(script::Members& members) {
  using Element = dom::HtmlElement;
  DeclareControlMembers(members);
  DeclareLabels(members);
  html::Reflect(members,
                "autocomplete disabled:bool maxLength:limited(-1) minLength:limited(-1) "
                "placeholder readOnly:bool required:bool");
  // Script sets one part of the selection, and the other two stay.
  using Part = std::optional<uint32_t>;
  static constexpr auto kSet = [](Element& self, Part start, Part end, std::optional<bool> back) {
    auto& control = Self<TextControl>(self);
    const Selection& now = control.selection_;
    control.SetSelectionRange(
        start.value_or(control.ScriptOffset(now.start()).value_or(0)),
        end.value_or(std::max(control.ScriptOffset(now.end()).value_or(0), start.value_or(0))),
        back.value_or(now.focus < now.anchor));
  };
  members.Attribute(
      "selectionStart",
      [](Element& self) {
        const auto& control = Self<TextControl>(self);
        return control.ScriptOffset(control.selection_.start());
      },
      [](Element& self, uint32_t start) { kSet(self, start, {}, {}); });
  members.Attribute(
      "selectionEnd",
      [](Element& self) {
        const auto& control = Self<TextControl>(self);
        return control.ScriptOffset(control.selection_.end());
      },
      [](Element& self, uint32_t end) { kSet(self, {}, end, {}); });
  members.Attribute(
      "selectionDirection",
      [](Element& self) -> std::optional<std::string_view> {
        const auto& control = Self<TextControl>(self);
        if (!control.ShowsSelection(false)) return std::nullopt;
        return control.selection_.focus < control.selection_.anchor ? "backward" : "forward";
      },
      [](Element& self, std::string_view way) { kSet(self, {}, {}, way == "backward"); });
  members.Method("setSelectionRange", [](Element& self, uint32_t start, uint32_t end,
                                         const std::optional<std::string>& way) {
    kSet(self, start, end, way == "backward");
  });
  members.Method("setRangeText", [](Element& self, const std::string& replacement, Part start,
                                    Part end, const std::optional<std::string>& mode) {
    Self<TextControl>(self).SetRangeText(replacement, start, end, mode);
  });
  members.Method("select", [](Element& self) {
    auto& control = Self<TextControl>(self);
    if (!control.IsTextField()) return;
    control.Select({0, control.text_.size()});
    PageState::Of(self).hooks.focus(self);  // Chromium: the standard leaves the focus alone.
  });
}

}  // namespace forms
