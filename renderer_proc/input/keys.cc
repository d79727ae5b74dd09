#include "renderer_proc/input/keys.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "renderer_proc/forms/text_control.h"

namespace input {
namespace {

// `keyCode` is the key's number on Windows, on every system.
struct NamedKey {
  std::string_view name;
  uint32_t key_code;
};
constexpr auto kNamedKeys = std::to_array<NamedKey>({
    {"Backspace", 8},
    {"Tab", 9},
    {"Enter", 13},
    {"Escape", 27},
    {"Space", 32},
    {"PageUp", 33},
    {"PageDown", 34},
    {"End", 35},
    {"Home", 36},
    {"ArrowLeft", 37},
    {"ArrowUp", 38},
    {"ArrowRight", 39},
    {"ArrowDown", 40},
    {"Insert", 45},
    {"Delete", 46},
});

// Takes "Control+" and its kin off the front of the name.
Modifiers TakeModifiers(std::string_view& name) {
  Modifiers modifiers;
  for (;;) {
    const size_t plus = name.find('+');
    bool* modifier =
        plus == std::string_view::npos ? nullptr : modifiers.Find(name.substr(0, plus));
    if (!modifier) return modifiers;
    *modifier = true;
    name.remove_prefix(plus + 1);
  }
}

}  // namespace

// Simplified: there is no keyboard layout, so other characters than letters and digits have no
// `code`, and capitals need no Shift.
Key DescribeKey(std::string_view name) {
  Key key;
  key.modifiers = TakeModifiers(name);
  key.key = name == "Space" ? " " : name;
  const auto* named = std::ranges::find(kNamedKeys, name == " " ? "Space" : name, &NamedKey::name);
  if (named != kNamedKeys.end()) {
    key.code = named->name;
    key.key_code = named->key_code;
  } else if (name.size() == 1 && absl::ascii_isalnum(name[0])) {
    key.code = base::StrCat(absl::ascii_isdigit(name[0]) ? "Digit" : "Key", base::ToUpper(name));
    key.key_code = static_cast<unsigned char>(key.code.back());
  }
  const bool is_character = forms::NextCharacter(key.key, 0) == key.key.size();
  const bool is_shortcut = key.modifiers.control || key.modifiers.meta || key.modifiers.alt;
  if (name == "Enter") key.text = "\r";
  if (is_character && !is_shortcut) key.text = key.key;
  return key;
}

}  // namespace input
