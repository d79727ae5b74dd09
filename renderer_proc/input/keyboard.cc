#include "renderer_proc/input/keyboard.h"

#include <unicode/utf8.h>

#include "renderer_proc/dom/window.h"
#include "renderer_proc/input/focus.h"
#include "renderer_proc/input/input_router.h"
#include "renderer_proc/input/key_actions.h"

namespace input {
namespace {

using DefaultAction = bool (*)(const KeyStroke&);

// Returns whether the key was used up, by a listener that cancelled it or by its default action.
bool FireKeyEvent(dom::Window& window, const char* type, const Key& key, DefaultAction action) {
  dom::Element* target = window.Get<Focus>().ActiveElement();
  if (!target) target = window.document().document_element();
  if (!target) return true;
  auto& event = script::New<KeyboardEvent>(type, KeyboardEventInit{{kUserEvent, &window}, key});
  return !FireUserEvent(*target, event) || action({*target, key, event});
}

uint32_t FirstCodePoint(const std::string& text) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  int32_t offset = 0;
  UChar32 code_point = 0;
  U8_NEXT_OR_FFFD(bytes, offset, static_cast<int32_t>(text.size()), code_point);
  return code_point;
}

}  // namespace

void PressKey(dom::Window& window, std::string_view name) {
  window.Get<Focus>().DidUseKeyboard();
  Key key = DescribeKey(name);
  if (FireKeyEvent(window, "keydown", key, RunKeyDownAction) || key.text.empty()) return;
  // If a listener has moved the focus, the character goes to the new place.
  key.key_code = key.char_code = FirstCodePoint(key.text);
  FireKeyEvent(window, "keypress", key, RunKeyPressAction);
}

void ReleaseKey(dom::Window& window, std::string_view name) {
  dom::Element* focused = window.Get<Focus>().focused();
  FireKeyEvent(window, "keyup", DescribeKey(name), RunKeyUpAction);
  if (focused) focused->SetState(dom::State::kActive, false);
}

}  // namespace input
