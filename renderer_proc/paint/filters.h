#pragma once

#include <span>

#include "renderer_proc/paint/layer_tree.h"

// What Cairo lacks: blurs, and the colour functions of the `filter` property.
namespace paint {

class Surface;

// Simplified: a wider blur is drawn as this one, which bounds the pixels that one tile needs.
inline float LimitBlur(double deviation) {
  constexpr double kWidest = 150;
  return static_cast<float>(std::min(deviation, kWidest));
}

// Blurs only how opaque each pixel is, which is all that a shadow needs.
void BlurAlpha(Surface& surface, float deviation);

// How far the filters spread what is drawn.
float ReachOf(std::span<const Filter> filters);

// `scale` is the number of the surface's pixels to one of the filter's.
void ApplyFilter(const Filter& filter, float scale, Surface& surface);

}  // namespace paint
