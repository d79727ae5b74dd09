#pragma once

#include "renderer_proc/dom/element.h"

// HTML, "The popover attribute". Simplified: `hint` popovers are `auto` ones, and only `autofocus`
// moves the focus.
namespace forms {

// What a click on a button with `popovertarget` does.
void ActivatePopoverTarget(dom::Element& button);

// "light dismiss": hides the `auto` popovers that a click on `target` was outside.
void DismissPopoversOutside(dom::Element& target);
// For the Escape key. Returns false if no `auto` popover is showing.
bool DismissTopmostPopover(dom::Window& window);

void DeclarePopoverTarget(script::Members& members);
void InstallPopovers();

}  // namespace forms
