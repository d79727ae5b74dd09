#pragma once

namespace dom {
class Window;
}

namespace paint {

// Gives script elementFromPoint and the 2D canvas, and lets images be SVG files.
void Install(dom::Window& window);

}  // namespace paint
