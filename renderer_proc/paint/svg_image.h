#pragma once

#include <memory>
#include <string_view>

#include "renderer_proc/image/image.h"

namespace paint {

// An SVG file as a picture, or null if it is not one. For the main thread.
// Simplified: it is read as HTML reads an inline <svg>, and drawn once, large enough to be scaled.
std::shared_ptr<const image::Image> DecodeSvg(std::string_view bytes);

}  // namespace paint
