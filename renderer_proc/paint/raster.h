#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "renderer_proc/paint/layer_tree.h"

namespace paint {

// Carries out some of a layer's items, given by index, and returns rows of premultiplied 0xAARRGGBB
// words. `area` is on whole pixels, in the layer's space times `scale`. Any thread may call it.
std::vector<uint32_t> Raster(const Layer& layer, std::span<const uint32_t> items, const Rect& area,
                             float scale);

}  // namespace paint
