#pragma once

#include <string_view>

namespace dom {
class Window;
}

// From keys to key events. `name` is as DescribeKey takes it.
namespace input {

// `keydown`, and then `keypress` if the key types something and nothing has used it up.
void PressKey(dom::Window& window, std::string_view name);
void ReleaseKey(dom::Window& window, std::string_view name);

}  // namespace input
