#pragma once

namespace dom {

class Window;

// Lets script name the DOM's interfaces.
void Install(Window& window);

}  // namespace dom
