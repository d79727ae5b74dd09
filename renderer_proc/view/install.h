#pragma once

namespace dom {
class Window;
}

namespace view {

// CSSOM View, innerText, ResizeObserver and IntersectionObserver. Also connects layout to style.
void Install(dom::Window& window);

}  // namespace view
