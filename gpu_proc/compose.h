#pragma once

#include "gpu_proc/bitmap.h"
#include "gpu_proc/frame.h"

namespace gpu {

// The latest picture of each plugin that has one, by process.
using PluginPictures = absl::flat_hash_map<uint32_t, Bitmap>;

// Draws the part of `frame` that is in `damage`, and leaves the rest of the screen as it is.
void Compose(const Frame& frame, const Area& damage, Bitmap& screen,
             const PluginPictures& plugins = {});

}  // namespace gpu
