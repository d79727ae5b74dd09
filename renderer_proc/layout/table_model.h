#pragma once

#include <vector>

#include "renderer_proc/layout/box.h"

namespace layout {

struct TableCell {
  Box* box = nullptr;
  int row = 0;
  int column = 0;
  int row_span = 1;
  int column_span = 1;
};

// A <thead>, <tbody> or <tfoot>, or a <col> or <colgroup>, and its rows or columns.
struct TablePart {
  Box* box = nullptr;
  int start = 0;
  int end = 0;
};

// What the cells of one column ask for, or what one cell does.
struct TableColumn {
  LayoutUnit min;
  LayoutUnit max;
  double percent = 0;
  // A `width` in pixels has set `max`.
  bool is_fixed = false;
  // In a fixed table, the border and padding that come on top of the percentage.
  LayoutUnit percent_frame;
};

// The winner of one side of one slot of the grid, when borders collapse.
struct TableEdge {
  const Box* source = nullptr;
  CollapsedBorder::Side side = CollapsedBorder::Side::kTop;
  css::BorderStyle style = css::BorderStyle::kNone;
  int width = 0;
};

// HTML's "forming a table": which slots each cell covers. Nothing here depends on a width.
struct TableModel {
  explicit TableModel(const Box& table);

  int row_count() const { return static_cast<int>(rows.size()); }

  std::vector<Box*> captions;
  // In the order shown: the header first and the footer last.
  std::vector<TablePart> sections;
  std::vector<Box*> rows;
  std::vector<TableCell> cells;
  // A group comes after its columns.
  std::vector<TablePart> column_boxes;
  int column_count = 0;
  Size spacing;
  // `table-layout: fixed` is in force.
  bool is_fixed = false;

  std::vector<TableColumn> columns;
  // Above and to the left of each slot, with one row and one column more than the grid.
  std::vector<TableEdge> top_edges;
  std::vector<TableEdge> left_edges;

 private:
  void AddSection(Box& section);
  int AddColumn(Box& column, int start);
};

}  // namespace layout
