#pragma once

#include "renderer_proc/layout/box.h"

// CSS Grid Layout. grid_placement.h puts items in cells, and grid_tracks.h sizes the tracks.
namespace layout {

void LayOutGrid(Box& box);
IntrinsicWidths GridContentWidths(Box& box);

// The containing block of an absolute box in a grid: between the lines that it names, and
// otherwise the grid's padding edges.
Rect GridAreaOfPositioned(const Box& grid, const Box& positioned);

}  // namespace layout
