#pragma once

namespace dom {
class Window;
}

namespace css {

// Selectors, `style`, getComputedStyle, style sheets, matchMedia and the CSS namespace.
void Install(dom::Window& window);

}  // namespace css
