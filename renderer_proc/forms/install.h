#pragma once

namespace dom {
class Window;
}

namespace forms {

// Gives forms, their controls, <details> and <dialog> their classes. Call it after html::Install.
void Install(dom::Window& window);

// A step of each frame, before its animation frame callbacks. Chromium fires `select` and a
// dialog's `close` here, where the standard queues a task.
void FireFrameEvents(dom::Window& window);

}  // namespace forms
