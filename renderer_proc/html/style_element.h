#pragma once

#include "renderer_proc/dom/window.h"

namespace html {

// Registers HTML's <style>, and SVG's.
void InstallStyleElements(dom::Window& window);

}  // namespace html
