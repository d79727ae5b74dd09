#pragma once

namespace dom {
class Window;
}

namespace html {

// Registers HTML's elements, and adds its members to the DOM's interfaces and the window.
void Install(dom::Window& window);

}  // namespace html
