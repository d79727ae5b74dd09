#pragma once

#include "renderer_proc/dom/window.h"

namespace html {

// Registers <template>, <base>, <title>, <body>, <a> and <area>, which each do one small thing.
void InstallSmallElements(dom::Window& window);

}  // namespace html
