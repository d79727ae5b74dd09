#pragma once

#include "renderer_proc/css/computed_style.h"
#include "renderer_proc/paint/display_item.h"

namespace paint {

// CSS Images: works out a gradient's geometry and stops for a box.
Gradient ResolveGradient(const css::Gradient& source, const css::ComputedStyle& style,
                         const Rect& box);

}  // namespace paint
