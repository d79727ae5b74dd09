#include "renderer_proc/layout/table_columns.h"

#include <array>

#include "renderer_proc/layout/box_layout.h"
#include "renderer_proc/layout/sizer.h"

namespace layout {
namespace {

constexpr double kWhole = 100;
// Chromium: how wide a table wants to be when percentages leave no room for its other columns.
constexpr LayoutUnit kMaxTableWidth = 1'000'000;

bool IsAuto(const TableColumn& column) { return !column.is_fixed && column.percent == 0; }
bool IsFixed(const TableColumn& column) { return column.is_fixed && column.percent == 0; }

LayoutUnit Sum(std::span<const LayoutUnit> sizes) {
  LayoutUnit sum;
  for (const LayoutUnit size : sizes) sum += size;
  return sum;
}

TableColumn DemandOf(Box& box, bool is_fixed_layout) {
  const Sizer sizer(box, {kIndefinite, kIndefinite});
  const css::Length& width = box.style->width();
  TableColumn demand{.is_fixed = width.is_fixed()};
  if (width.kind == css::Length::Kind::kPercent) demand.percent = width.percent;
  const std::optional specified = sizer.WidthOf(width, 0);
  if (is_fixed_layout || box.kind == BoxKind::kTableColumn) {
    if (demand.percent > 0 && box.style->box_sizing() == css::BoxSizing::kContentBox) {
      demand.percent_frame = sizer.frame().width;
    }
    demand.max = specified.value_or(0);
    demand.min = is_fixed_layout ? demand.max : sizer.MinWidth(0);
    return demand;
  }
  const IntrinsicWidths content = ContentWidths(box) + sizer.frame().width;
  const LayoutUnit least = sizer.MinWidth(0);
  const LayoutUnit most = sizer.MaxWidth(0);
  demand.min = Clamp(content.min, least, most);
  demand.max = Max(demand.min, Clamp(specified.value_or(content.max), least, most));
  return demand;
}

// A width in pixels overrides what the other cells' content would like.
void Merge(TableColumn& column, const TableColumn& cell) {
  column.min = Max(column.min, cell.min);
  if (column.is_fixed == cell.is_fixed) {
    column.max = Max(column.max, cell.max);
  } else if (cell.is_fixed) {
    column.max = cell.max;
  }
  column.max = Max(column.max, column.min);
  column.is_fixed |= cell.is_fixed;
  column.percent_frame = Max(column.percent_frame, cell.percent_frame);
  column.percent = std::max(column.percent, cell.percent);
}

// Space beyond what any column asks for goes to the first kind of column that there is.
void ShareExcess(std::span<const TableColumn> columns, std::span<LayoutUnit> widths,
                 LayoutUnit excess) {
  using Weight = double (*)(const TableColumn&);
  static constexpr std::array<Weight, 5> kWeights = {
      [](const TableColumn& column) { return IsAuto(column) ? column.max.px() : 0; },
      [](const TableColumn& column) { return IsAuto(column) ? 1.0 : 0; },
      [](const TableColumn& column) { return IsFixed(column) ? column.max.px() : 0; },
      [](const TableColumn& column) { return column.percent; },
      [](const TableColumn&) { return 1.0; }};
  for (const Weight weight : kWeights) {
    if (ShareByWeight(widths, excess, [&](size_t i) { return weight(columns[i]); })) return;
  }
}

// Columns grow from their minimums in three stages: percentages, then pixels, then content.
std::vector<LayoutUnit> DistributeAutomatically(std::span<const TableColumn> columns,
                                                LayoutUnit width) {
  std::vector<LayoutUnit> widths;
  for (const TableColumn& column : columns) widths.push_back(column.min);
  const auto has_percent = [](const TableColumn& column) { return column.percent > 0; };
  for (bool (*grows)(const TableColumn&) : {+has_percent, IsFixed, IsAuto}) {
    std::vector<LayoutUnit> wanted;
    for (const TableColumn& column : columns) {
      const LayoutUnit full = has_percent(column)
                                  ? LayoutUnit::Truncate(width.px() * column.percent / kWhole)
                                  : column.max;
      wanted.push_back(grows(column) ? Max(0, full - column.min) : 0);
    }
    ShareByWeight(widths, Clamp(width - Sum(widths), 0, Sum(wanted)),
                  [&](size_t i) { return wanted[i].px(); });
  }
  if (width > Sum(widths)) ShareExcess(columns, widths, width - Sum(widths));
  return widths;
}

std::vector<LayoutUnit> DistributeFixed(std::span<const TableColumn> columns, LayoutUnit width) {
  std::vector<LayoutUnit> widths;
  std::vector<LayoutUnit> shares;
  for (const TableColumn& column : columns) {
    widths.push_back(IsFixed(column) ? column.max : 0);
    shares.push_back(LayoutUnit::Truncate(width.px() * column.percent / kWhole) +
                     column.percent_frame);
  }
  ShareByWeight(widths, Clamp(width - Sum(widths), 0, Sum(shares)),
                [&](size_t i) { return shares[i].px(); });
  if (width > Sum(widths)) ShareExcess(columns, widths, width - Sum(widths));
  return widths;
}

void MergeSpanning(std::span<TableColumn> columns, TableColumn cell, const TableModel& model) {
  const LayoutUnit spacing = model.spacing.width * (columns.size() - 1);
  cell.min = Max(0, cell.min - spacing);
  cell.max = Max(0, cell.max - spacing);
  if (model.is_fixed) {
    for (TableColumn& column : columns) {
      if (!IsAuto(column)) continue;
      column = {cell.min / columns.size(), cell.max / columns.size(),
                cell.percent / static_cast<double>(columns.size()), cell.is_fixed};
    }
    return;
  }
  double others = 0;
  for (const TableColumn& column : columns) {
    cell.percent -= column.percent;
    if (column.percent == 0) others += std::max(column.max.px(), 1.0);
  }
  const std::vector<LayoutUnit> mins = DistributeAutomatically(columns, cell.min);
  const std::vector<LayoutUnit> maxes = DistributeAutomatically(columns, cell.max);
  for (size_t i = 0; i < columns.size(); ++i) {
    TableColumn& column = columns[i];
    if (cell.percent > 0 && column.percent == 0) {
      column.percent = cell.percent * std::max(column.max.px(), 1.0) / others;
    }
    column.min = Max(column.min, mins[i]);
    column.max = Max(column.max, Max(column.min, maxes[i]));
  }
}

// A column of 25% whose content is 100px wide asks for a table of 400px.
LayoutUnit WidthForPercentages(std::span<const TableColumn> columns) {
  double percent = 0;
  double others = 0;
  double width = 0;
  for (const TableColumn& column : columns) {
    percent += column.percent;
    if (column.percent > 0) {
      width = std::max(width, column.max.px() * kWhole / column.percent);
    } else {
      others += column.max.px();
    }
  }
  if (percent == 0) return 0;
  if (others > 0 && percent >= kWhole) return kMaxTableWidth;
  if (others > 0) width = std::max(width, others * kWhole / (kWhole - percent));
  return Min(LayoutUnit::Truncate(width), kMaxTableWidth);
}

}  // namespace

bool ShareByWeight(std::span<LayoutUnit> sizes, LayoutUnit extra,
                   absl::FunctionRef<double(size_t index)> weight) {
  double total = 0;
  size_t last = 0;
  for (size_t i = 0; i < sizes.size(); ++i) {
    total += weight(i);
    if (weight(i) > 0) last = i;
  }
  if (total <= 0) return false;
  LayoutUnit left = extra;
  for (size_t i = 0; i < last; ++i) {
    const LayoutUnit share = LayoutUnit::Truncate(extra.px() * weight(i) / total);
    sizes[i] += share;
    left -= share;
  }
  sizes[last] += left;
  return true;
}

IntrinsicWidths MeasureColumns(const Box& table, TableModel& model) {
  std::vector<TableColumn>& columns = model.columns;
  columns.resize(model.column_count);
  for (const auto& [box, start, end] : model.column_boxes) {
    for (int i = start; i < end; ++i) {
      if (IsAuto(columns[i])) Merge(columns[i], DemandOf(*box, model.is_fixed));
    }
  }
  std::vector<const TableCell*> spanning;
  for (const TableCell& cell : model.cells) {
    // A fixed table looks no further than its first row.
    if (model.is_fixed && cell.row > 0) break;
    if (cell.column_span > 1) {
      spanning.push_back(&cell);
    } else if (!model.is_fixed || IsAuto(columns[cell.column])) {
      Merge(columns[cell.column], DemandOf(*cell.box, model.is_fixed));
    }
  }
  std::ranges::stable_sort(spanning, {}, &TableCell::column_span);
  for (const TableCell* cell : spanning) {
    MergeSpanning(std::span(columns).subspan(cell->column, cell->column_span),
                  DemandOf(*cell->box, model.is_fixed), model);
  }

  IntrinsicWidths widths;
  double percent_left = kWhole;
  for (TableColumn& column : columns) {
    if (!model.is_fixed) percent_left -= column.percent = std::min(column.percent, percent_left);
    widths = {widths.min + column.min, widths.max + column.max};
  }
  if (model.is_fixed && table.style->width().has_percent()) widths.max = kMaxTableWidth;
  const BoxKind parent = table.parent->kind;
  if (parent != BoxKind::kFlex && parent != BoxKind::kGrid) {
    widths.max = Max(widths.max, WidthForPercentages(columns));
  }
  return widths;
}

std::vector<LayoutUnit> ColumnWidths(const TableModel& model, LayoutUnit width) {
  return model.is_fixed ? DistributeFixed(model.columns, width)
                        : DistributeAutomatically(model.columns, width);
}

}  // namespace layout
