#pragma once

#include "renderer_proc/dom/element.h"

namespace input {

// A click that the mouse did not make: that of click(), a key or a label. It is trusted if its
// cause is, and takes the pointer's place from it. `cause` is null for click().
void SimulateClick(dom::Element& element, const web::Event* cause);

}  // namespace input
