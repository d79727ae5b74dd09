#pragma once

#include "renderer_proc/paint/display_list.h"

namespace paint {

// Gives `tree` its layers. A new one starts wherever the compositor must be able to move, clip or
// fade an item apart from the one before it. All other transforms, clips and groups are left to
// raster.
void Layerize(DisplayList list, LayerTree& tree);

}  // namespace paint
