#pragma once

#include "renderer_proc/paint/display_item.h"

// Quicker ways for raster to draw the commonest items, when they are not transformed. Each returns
// false for an item that it does not suit.
namespace paint {

class Surface;

// An opaque rectangle on whole pixels. It takes no notice of the surface's clip.
bool FillDirectly(const DisplayItem& item, Surface& surface);

// A small round box, or a shadow that is not large. A page tends to have many of one shape, and to
// move them, so each thread keeps pictures of the shapes that it has drawn.
bool DrawStamp(const DisplayItem& item, Surface& surface);

}  // namespace paint
