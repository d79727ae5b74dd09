#include "renderer_proc/layout/table_borders.h"

#include <array>

#include "renderer_proc/layout/box_style.h"

namespace layout {
namespace {

using Side = CollapsedBorder::Side;
using css::BorderStyle;

// Rows and columns of slots, without the ends.
struct Area {
  int top;
  int left;
  int bottom;
  int right;
};

Area AreaOf(const TableCell& cell) {
  return {cell.row, cell.column, cell.row + cell.row_span, cell.column + cell.column_span};
}

size_t SlotOf(const TableModel& model, int row, int column) {
  return static_cast<size_t>(row) * (model.column_count + 1) + column;
}

template <typename Visit>
void ForEachEdge(TableModel& model, const Area& area, Visit visit) {
  for (int column = area.left; column < area.right; ++column) {
    visit(Side::kTop, model.top_edges[SlotOf(model, area.top, column)]);
    visit(Side::kBottom, model.top_edges[SlotOf(model, area.bottom, column)]);
  }
  for (int row = area.top; row < area.bottom; ++row) {
    visit(Side::kLeft, model.left_edges[SlotOf(model, row, area.left)]);
    visit(Side::kRight, model.left_edges[SlotOf(model, row, area.right)]);
  }
}

// `hidden` beats all, then the wider border wins, then the bolder style, then the earlier box.
bool Beats(const TableEdge& challenger, const TableEdge& holder) {
  static constexpr std::array kBoldestFirst = {BorderStyle::kDouble, BorderStyle::kSolid,
                                               BorderStyle::kDashed, BorderStyle::kDotted};
  if (holder.style == BorderStyle::kHidden || challenger.style == BorderStyle::kNone) return false;
  if (challenger.style == BorderStyle::kHidden) return true;
  if (challenger.width != holder.width) return challenger.width > holder.width;
  return std::ranges::find(kBoldestFirst, challenger.style) <
         std::ranges::find(kBoldestFirst, holder.style);
}

void Offer(TableModel& model, const Box& box, const Area& area) {
  const css::ComputedStyle& style = *box.style;
  const Edges widths = BorderOf(style);
  std::array<TableEdge, 4> sides = {{
      {&box, Side::kTop, style.border_top_style(), widths.top.Floor()},
      {&box, Side::kRight, style.border_right_style(), widths.right.Floor()},
      {&box, Side::kBottom, style.border_bottom_style(), widths.bottom.Floor()},
      {&box, Side::kLeft, style.border_left_style(), widths.left.Floor()},
  }};
  ForEachEdge(model, area, [&](Side side, TableEdge& edge) {
    const TableEdge& own = sides[static_cast<size_t>(side)];
    if (Beats(own, edge)) edge = own;
  });
}

void HideInside(TableModel& model, const Area& area) {
  for (int row = area.top; row < area.bottom; ++row) {
    for (int column = area.left; column < area.right; ++column) {
      const size_t slot = SlotOf(model, row, column);
      if (row > area.top) model.top_edges[slot] = {.style = BorderStyle::kHidden};
      if (column > area.left) model.left_edges[slot] = {.style = BorderStyle::kHidden};
    }
  }
}

Edges HalvesAround(TableModel& model, const Area& area) {
  std::array<int, 4> widest{};
  ForEachEdge(model, area, [&](Side side, const TableEdge& edge) {
    int& width = widest[static_cast<size_t>(side)];
    width = std::max(width, edge.width);
  });
  const auto half = [&](Side side) { return LayoutUnit(widest[static_cast<size_t>(side)]) / 2; };
  return {half(Side::kTop), half(Side::kRight), half(Side::kBottom), half(Side::kLeft)};
}

void Collapse(const Box& table, TableModel& model) {
  const int rows = model.row_count();
  const int columns = model.column_count;
  model.top_edges.resize(SlotOf(model, rows + 1, 0));
  model.left_edges.resize(model.top_edges.size());
  for (const TableCell& cell : model.cells) {
    HideInside(model, AreaOf(cell));
    Offer(model, *cell.box, AreaOf(cell));
  }
  for (int row = 0; row < rows; ++row) Offer(model, *model.rows[row], {row, 0, row + 1, columns});
  for (const auto& [box, start, end] : model.sections) Offer(model, *box, {start, 0, end, columns});
  for (const auto& [box, start, end] : model.column_boxes)
    Offer(model, *box, {0, start, rows, end});
  Offer(model, table, {0, 0, rows, columns});
}

}  // namespace

void ResolveTableBorders(Box& table, TableModel& model) {
  const bool collapses = table.collapses_borders;
  if (collapses) {
    Collapse(table, model);
    table.border = HalvesAround(model, {0, 0, model.row_count(), model.column_count});
  }
  for (const TableCell& cell : model.cells) {
    Box& box = *cell.box;
    // Its own border is right already, unless it has just stopped collapsing.
    if (!collapses && !box.collapses_borders) continue;
    box.collapses_borders = collapses;
    const Edges border = collapses ? HalvesAround(model, AreaOf(cell)) : BorderOf(*box.style);
    if (border == box.border) continue;
    box.border = border;
    box.needs_layout = true;
    box.only_dirty_child = nullptr;
    box.measurement = {};
  }
}

std::vector<CollapsedBorder> CollapsedBordersOf(const TableModel& model,
                                                std::span<const LayoutUnit> xs,
                                                std::span<const LayoutUnit> ys) {
  std::vector<CollapsedBorder> borders;
  // How far a horizontal border goes into a joint, to cover the vertical ones there.
  const auto overlap = [&](int row, int column) {
    const int above = row > 0 ? model.left_edges[SlotOf(model, row - 1, column)].width : 0;
    return LayoutUnit(std::max(above, model.left_edges[SlotOf(model, row, column)].width)) / 2;
  };
  const auto add = [&](const TableEdge& edge, LayoutUnit left, LayoutUnit top, LayoutUnit right,
                       LayoutUnit bottom) {
    borders.push_back({Rect::Between(std::min(left, right), top, std::max(left, right), bottom),
                       edge.source, edge.side});
  };
  const int direction = xs.front() <= xs.back() ? 1 : -1;
  for (int row = 0; row <= model.row_count(); ++row) {
    for (int column = 0; column <= model.column_count; ++column) {
      const size_t slot = SlotOf(model, row, column);
      if (const TableEdge& edge = model.left_edges[slot]; edge.width > 0) {
        const LayoutUnit half = LayoutUnit(edge.width) / 2;
        add(edge, xs[column] - half, ys[row], xs[column] + half, ys[row + 1]);
      }
      if (const TableEdge& edge = model.top_edges[slot]; edge.width > 0) {
        const LayoutUnit half = LayoutUnit(edge.width) / 2;
        add(edge, xs[column] - overlap(row, column) * direction, ys[row] - half,
            xs[column + 1] + overlap(row, column + 1) * direction, ys[row] + half);
      }
    }
  }
  return borders;
}

}  // namespace layout
