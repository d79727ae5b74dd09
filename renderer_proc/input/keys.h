#pragma once

#include <string>
#include <string_view>

#include "renderer_proc/input/keyboard_event.h"

namespace input {

struct Key : KeyFields {
  // What it types: a character, "\r" for Enter, or nothing.
  std::string text;
};

// From an action's name for it: "a", "Enter", "Space" or "Shift+Tab".
Key DescribeKey(std::string_view name);

}  // namespace input
