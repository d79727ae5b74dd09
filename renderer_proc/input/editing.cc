#include "renderer_proc/input/editing.h"

#include <optional>

#include "renderer_proc/dom/utf16.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/forms/input_element.h"
#include "renderer_proc/input/input_router.h"
#include "renderer_proc/input/text_events.h"

namespace input {
namespace {

using forms::Selection;
using forms::TextControl;

bool FireInputEvent(TextControl& field, std::string_view type, const char* input_type,
                    const std::optional<std::string>& data) {
  InputEventInit init = {{kUserEvent}, data, input_type};
  init.cancelable = type == "beforeinput";
  return FireUserEvent(field, script::New<InputEvent>(std::string(type), init));
}

bool Insert(TextControl& field, const std::string& text, const char* input_type,
            const std::optional<std::string>& data) {
  if (!FireInputEvent(field, "beforeinput", input_type, data)) return false;
  if (text.empty() || !field.HasState(dom::State::kFocus)) return true;
  const TextEventInit init = {{kUserEvent, &field.window()}, text};
  if (!FireUserEvent(field, script::New<TextEvent>("textInput", init))) return false;
  if (field.Edit(field.selection(), text)) FireInputEvent(field, "input", input_type, data);
  return true;
}

void Delete(TextControl& field, bool forward) {
  const char* input_type = forward ? "deleteContentForward" : "deleteContentBackward";
  if (!FireInputEvent(field, "beforeinput", input_type, {})) return;
  Selection range = field.selection();
  if (range.empty()) {
    range.focus =
        (forward ? forms::NextCharacter : forms::PreviousCharacter)(field.text(), range.focus);
  }
  if (field.Edit(range, "")) FireInputEvent(field, "input", input_type, {});
}

void StepNumber(forms::InputElement& input, int count) {
  const std::optional<std::string> value = input.SteppedValue(count);
  if (!value || !FireInputEvent(input, "beforeinput", "insertText", value)) return;
  if (!input.SetValueByUser(*value)) return;
  input.Fire("input", {.bubbles = true, .composed = true});
  input.CommitEdits();
}

// Simplified: lines end only at line breaks, not where they wrap.
size_t LineStart(std::string_view text, size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;  // npos + 1 is 0.
}
size_t LineEnd(std::string_view text, size_t offset) {
  return std::min(text.find('\n', offset), text.size());
}

size_t SameColumnOfNextLine(std::string_view text, size_t offset, bool down) {
  const size_t start = LineStart(text, offset);
  const size_t end = LineEnd(text, offset);
  if (down ? end == text.size() : start == 0) return down ? end : start;
  const size_t next = down ? end + 1 : LineStart(text, start - 1);
  const uint32_t column = dom::CountCodeUnits(text.substr(start, offset - start));
  return next + dom::ToByteOffset(text.substr(next, LineEnd(text, next) - next), column);
}

// Where a key takes the caret, if it is one that does.
std::optional<size_t> FindCaret(std::string_view text, const Selection& now, const Key& key) {
  const bool collapses = !now.empty() && !key.modifiers.shift;
  if (key.key == "ArrowLeft") {
    return collapses ? now.start() : forms::PreviousCharacter(text, now.focus);
  }
  if (key.key == "ArrowRight") return collapses ? now.end() : forms::NextCharacter(text, now.focus);
  if (key.key == "ArrowUp") return SameColumnOfNextLine(text, now.focus, false);
  if (key.key == "ArrowDown") return SameColumnOfNextLine(text, now.focus, true);
  if (key.key == "Home") return key.modifiers.control ? 0 : LineStart(text, now.focus);
  if (key.key == "End") return key.modifiers.control ? text.size() : LineEnd(text, now.focus);
  return std::nullopt;
}

}  // namespace

bool RunEditingKey(TextControl& field, const Key& key) {
  forms::InputElement* number = forms::AsInput(&field, forms::InputType::kNumber);
  if (key.key == "Backspace" || key.key == "Delete") {
    Delete(field, key.key == "Delete");
  } else if (number && (key.key == "ArrowUp" || key.key == "ArrowDown")) {
    StepNumber(*number, key.key == "ArrowUp" ? 1 : -1);
  } else if (key.code == "KeyA" && key.modifiers.control) {
    field.Select({0, field.text().size()});
  } else if (const std::optional<size_t> caret = FindCaret(field.text(), field.selection(), key)) {
    field.SetSelection({key.modifiers.shift ? field.selection().anchor : *caret, *caret});
  } else {
    return false;
  }
  return true;
}

void TypeText(TextControl& field, const std::string& text) {
  Insert(field, text, "insertText", text);
}

bool TypeLineBreak(TextControl& field) {
  return Insert(field, field.Is("textarea"_atom) ? "\n" : "", "insertLineBreak", {});
}

Selection WordAt(std::string_view text, size_t offset) {
  const auto is_in_word = [](char c) { return !absl::ascii_isspace(c) && !absl::ascii_ispunct(c); };
  Selection word = {offset, offset};
  while (word.anchor > 0 && is_in_word(text[word.anchor - 1])) --word.anchor;
  while (word.focus < text.size() && is_in_word(text[word.focus])) ++word.focus;
  return word;
}

}  // namespace input
