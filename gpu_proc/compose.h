#pragma once

#include "gpu_proc/bitmap.h"
#include "gpu_proc/frame.h"

namespace gpu {

// Draws the part of `frame` that is in `damage`, and leaves the rest of the screen as it is.
void Compose(const Frame& frame, const Area& damage, Bitmap& screen);

}  // namespace gpu
