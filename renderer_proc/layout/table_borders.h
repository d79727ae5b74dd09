#pragma once

#include <span>

#include "renderer_proc/layout/table_model.h"

// CSS 2, "the collapsing border model".
namespace layout {

// Gives the table and each cell its border: half of each collapsed one, or else its own.
void ResolveTableBorders(Box& table, TableModel& model);

// What to draw, given where each column and each row starts and the last ends.
std::vector<CollapsedBorder> CollapsedBordersOf(const TableModel& model,
                                                std::span<const LayoutUnit> xs,
                                                std::span<const LayoutUnit> ys);

}  // namespace layout
