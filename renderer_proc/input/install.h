#pragma once

#include <string>
#include <vector>

namespace dom {
class Window;
}

namespace threads {
class EventTriggerThread;
}

namespace input {

// Gives the page UI events and focus, and has it take the thread's input. `target_selectors` are
// those of the Navigate message. Call it after forms::Install.
void Install(dom::Window& window, threads::EventTriggerThread& event_trigger,
             std::vector<std::string> target_selectors);

// The steps of a frame that belong to input, in their order.
// First of all: the moves and wheels that have been waiting.
void DispatchFrameAlignedInput(dom::Window& window);
// HTML's "flush autofocus candidates".
void FlushAutofocus(dom::Window& window);
// After style and layout: an element that can no longer have the focus loses it.
void FixUpFocus(dom::Window& window);
// If the frame laid out or scrolled anything, something else may now be under the pointer.
void DidUpdateLayout(dom::Window& window);

}  // namespace input
