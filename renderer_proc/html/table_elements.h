#pragma once

#include "renderer_proc/dom/window.h"

namespace html {

// Registers tables, their sections, rows and cells, with `insertRow` and its kin.
void InstallTableElements(dom::Window& window);

}  // namespace html
