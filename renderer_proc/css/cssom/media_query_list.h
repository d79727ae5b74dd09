#pragma once

namespace dom {
class Window;
}

namespace css {

// matchMedia, MediaQueryList and its event.
void InstallMatchMedia(dom::Window& window);

}  // namespace css
