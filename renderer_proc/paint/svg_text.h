#pragma once

#include <vector>

#include "renderer_proc/paint/svg_state.h"

namespace paint {

// The glyphs of a <text> and its <tspan>s, in the space that `state.transform` leads to.
std::vector<DrawText> SvgText(const dom::Element& text, const SvgState& state);

}  // namespace paint
