#include "renderer_proc/layout/table_model.h"

#include "renderer_proc/layout/sizer.h"

namespace layout {

namespace {

// The first `declared` columns stay.
void DropUnusedColumns(std::vector<TableCell>& cells, int declared) {
  if (std::ranges::all_of(cells, [](const TableCell& cell) { return cell.column_span == 1; }))
    return;
  std::vector<int> used;
  used.reserve(cells.size());
  for (const TableCell& cell : cells) {
    if (cell.column >= declared) used.push_back(cell.column);
  }
  std::ranges::sort(used);
  used.erase(std::unique(used.begin(), used.end()), used.end());
  const auto renumbered = [&](int column) {
    return std::min(column, declared) +
           static_cast<int>(std::ranges::lower_bound(used, column) - used.begin());
  };
  for (TableCell& cell : cells) {
    const int end = renumbered(cell.column + cell.column_span);
    cell.column = renumbered(cell.column);
    cell.column_span = end - cell.column;
  }
}

}  // namespace

TableModel::TableModel(const Box& table) {
  const css::ComputedStyle& style = *table.style;
  is_fixed = style.table_layout() == css::TableLayout::kFixed && !style.width().is_auto();
  if (!table.collapses_borders) {
    spacing = {Resolve(style.border_spacing().x, 0).Floor(),
               Resolve(style.border_spacing().y, 0).Floor()};
  }
  Box* header = nullptr;
  Box* footer = nullptr;
  std::vector<Box*> bodies;
  int declared_columns = 0;
  for (Box* child : table.children) {
    const css::Display display = child->style->display();
    if (child->kind == BoxKind::kTableColumn) {
      declared_columns = AddColumn(*child, declared_columns);
    } else if (child->kind != BoxKind::kTableSection) {
      captions.push_back(child);
    } else if (display == css::Display::kTableHeaderGroup && !header) {
      header = child;
    } else if (display == css::Display::kTableFooterGroup && !footer) {
      footer = child;
    } else {
      bodies.push_back(child);
    }
  }
  if (header) AddSection(*header);
  for (Box* body : bodies) AddSection(*body);
  if (footer) AddSection(*footer);

  // Chromium: in an automatic table, a column that no cell starts in is merged with the one before.
  if (!is_fixed) DropUnusedColumns(cells, declared_columns);
  for (const TableCell& cell : cells) {
    column_count = std::max(column_count, cell.column + (is_fixed ? cell.column_span : 1));
  }
  if (column_count == 0) spacing = {};
  if (is_fixed) column_count = std::max(column_count, declared_columns);
  for (TableCell& cell : cells) {
    cell.column_span = std::min(cell.column_span, column_count - cell.column);
  }
  for (TablePart& part : column_boxes) {
    part = {part.box, std::min(part.start, column_count), std::min(part.end, column_count)};
  }
}

void TableModel::AddSection(Box& section) {
  const int end = row_count() + static_cast<int>(section.children.size());
  sections.push_back({&section, row_count(), end});
  // For each column, the first row that no cell from above reaches.
  std::vector<int> free_from;
  for (Box* row : section.children) {
    const int index = row_count();
    int column = 0;
    for (Box* box : row->children) {
      while (column < static_cast<int>(free_from.size()) && free_from[column] > index) ++column;
      TableCell cell{box, index, column};
      if (box->rare) {
        cell.column_span = box->rare->column_span;
        cell.row_span = std::min(box->rare->row_span ? box->rare->row_span : end, end - index);
      }
      cells.push_back(cell);
      column += cell.column_span;
      if (cell.row_span == 1) continue;
      free_from.resize(std::max<size_t>(free_from.size(), column));
      std::fill_n(free_from.begin() + cell.column, cell.column_span, index + cell.row_span);
    }
    rows.push_back(row);
  }
}

int TableModel::AddColumn(Box& column, int start) {
  int end = start;
  for (Box* child : column.children) end = AddColumn(*child, end);
  if (column.children.empty()) end += column.rare ? column.rare->column_span : 1;
  column_boxes.push_back({&column, start, end});
  return end;
}

}  // namespace layout
