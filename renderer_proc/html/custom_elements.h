#pragma once

#include "renderer_proc/dom/window.h"

namespace html {

// `customElements`, the constructor of HTMLElement, and the elements whose names nobody registered.
//
// Simplified: only autonomous custom elements; not `extends`, and not form-associated ones.
void InstallCustomElements(dom::Window& window);

}  // namespace html
