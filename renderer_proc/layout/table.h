#pragma once

#include "renderer_proc/layout/box.h"

// CSS Tables. table_model.h finds the grid of cells, table_columns.h sizes its columns, and
// table_borders.h collapses its borders. A table's box holds its captions too.
namespace layout {

void LayOutTable(Box& box);
// Also makes the table's model, and sets the borders of its cells.
IntrinsicWidths TableContentWidths(Box& box);

}  // namespace layout
