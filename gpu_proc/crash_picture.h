#pragma once

#include "gpu_proc/bitmap.h"

namespace gpu {

// Fills the screen with what a crashed tab shows: a page with a sad face.
void DrawCrashPicture(Bitmap& screen);

}  // namespace gpu
