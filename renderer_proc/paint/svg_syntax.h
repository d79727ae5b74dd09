#pragma once

#include <string_view>
#include <vector>

#include "renderer_proc/paint/path.h"

// The little languages of SVG's attributes. Each gives what came before the first error.
namespace paint {

// `d`, which a canvas's Path2D takes too.
Path ParsePathData(std::string_view text);
// `points`, `viewBox` and `stroke-dasharray`.
std::vector<float> ParseNumbers(std::string_view text);
Matrix ParseTransform(std::string_view text);

}  // namespace paint
