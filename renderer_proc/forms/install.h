#pragma once

namespace dom {
class Window;
}

namespace forms {

// Gives forms, their controls, <details> and <dialog> their classes. Call it after html::Install.
void Install(dom::Window& window);

}  // namespace forms
