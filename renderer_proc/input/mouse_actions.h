#pragma once

#include "renderer_proc/input/geometry.h"

// What the mouse does to the focus and to controls, apart from the activation behaviour of a click.
namespace input {

// After a `mousedown` that was not cancelled.
void RunPressAction(dom::Element& target, Point point, int click_count);
// After `mouseup`, for the element that was pressed.
void RunReleaseAction(dom::Element& pressed);

}  // namespace input
