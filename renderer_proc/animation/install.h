#pragma once

namespace dom {
class Window;
}

namespace animation {

// Joins animations to style, and gives script animate(), getAnimations() and their interfaces.
void Install(dom::Window& window);

}  // namespace animation
