#pragma once

#include <span>

#include "absl/functional/function_ref.h"
#include "renderer_proc/layout/table_model.h"

// CSS Tables 3, "computing table width" and "table width distribution".
namespace layout {

// Fills in `model.columns`, and returns what they need together, without the spacing.
IntrinsicWidths MeasureColumns(const Box& table, TableModel& model);

std::vector<LayoutUnit> ColumnWidths(const TableModel& model, LayoutUnit width);

// Adds `extra` to the sizes in proportion to the weights, so that nothing is lost to rounding.
// Returns false, and adds nothing, if no weight is above 0.
bool ShareByWeight(std::span<LayoutUnit> sizes, LayoutUnit extra,
                   absl::FunctionRef<double(size_t index)> weight);

}  // namespace layout
