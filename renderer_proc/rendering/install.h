#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace compositor {
class Compositor;
}

namespace dom {
class Window;
}

namespace rendering {

// Gives the page its frames, and script requestAnimationFrame. The browser process is kept told
// where the elements of `target_selectors` are.
void Install(dom::Window& window, compositor::Compositor& compositor, uint32_t page,
             std::vector<std::string> target_selectors);

// Call it just before the load event, from which the times of actions count.
void WillFireLoad(dom::Window& window);

}  // namespace rendering
