#include "renderer_proc/layout/table.h"

#include "renderer_proc/layout/box_layout.h"
#include "renderer_proc/layout/positioned.h"
#include "renderer_proc/layout/sizer.h"
#include "renderer_proc/layout/table_borders.h"
#include "renderer_proc/layout/table_columns.h"

namespace layout {
namespace {

LayoutUnit AllSpacing(LayoutUnit spacing, int count) { return count ? spacing * (count + 1) : 0; }

bool IsBaselineAligned(const Box& cell) {
  const css::VerticalAlignKeyword keyword = cell.style->vertical_align().keyword;
  return keyword < css::VerticalAlignKeyword::kMiddle;
}

// Rows, sections and columns are sized here and not by LayOut, so they are tidied here too.
void FinishPart(Box& part, const Rect& rect) {
  part.rect = rect;
  Place(part, OriginOf(rect), {kIndefinite, kIndefinite});
  part.needs_layout = false;
  part.has_overflow = false;
  part.only_dirty_child = nullptr;
  LayOutPositionedDescendants(part);
}

class TableLayout {
 public:
  explicit TableLayout(Box& box)
      : box_(box),
        model_(*box.rare->table),
        frame_(box.border + box.padding),
        width_(Max(0, box.rect.width - frame_.horizontal())),
        heights_(model_.rows.size()),
        ascents_(model_.rows.size()) {}

  void Run() {
    FindColumns();
    FindRowHeights();
    const LayoutUnit top = PlaceCaptions(css::CaptionSide::kTop, 0);
    LayoutUnit natural = frame_.vertical() + AllSpacing(model_.spacing.height, model_.row_count());
    for (const LayoutUnit height : heights_) natural += height;
    // A table's `height` is only a minimum.
    const LayoutUnit height = Max(natural, box_.constraints.HeightFor(natural));
    GrowBodyRows(height - natural);
    ys_ = {top + frame_.top + model_.spacing.height};
    for (const LayoutUnit row : heights_) ys_.push_back(ys_.back() + row + model_.spacing.height);
    PlaceCells();
    PlaceParts();

    box_.rect.height = PlaceCaptions(css::CaptionSide::kBottom, top + height);
    box_.outcome.auto_height = box_.rect.height - (height - natural);
    if (!model_.rows.empty()) {
      box_.outcome.first_baseline = box_.outcome.last_baseline = ys_[0] + FirstRowBaseline();
    }
    box_.rare->decorated = {0, top, box_.rect.width, height};
    box_.rare->collapsed_borders.clear();
    if (box_.collapses_borders) {
      for (LayoutUnit& x : xs_) x = box_.is_rtl() ? box_.rect.width - x : x;
      box_.rare->collapsed_borders = CollapsedBordersOf(model_, xs_, ys_);
    }
  }

 private:
  void FindColumns() {
    const LayoutUnit spacing = model_.spacing.width;
    xs_ = {frame_.left + (model_.column_count ? spacing : 0)};
    for (const LayoutUnit width :
         ColumnWidths(model_, width_ - AllSpacing(spacing, model_.column_count))) {
      xs_.push_back(xs_.back() + width + spacing);
    }
  }

  LayoutUnit WidthOf(int start, int end) const {
    return Max(0, xs_[end] - xs_[start] - model_.spacing.width);
  }
  LayoutUnit HeightOf(int start, int end) const {
    return Max(0, ys_[end] - ys_[start] - model_.spacing.height);
  }
  LayoutUnit WidthOf(const TableCell& cell) const {
    return WidthOf(cell.column, cell.column + cell.column_span);
  }
  Sizer SizerOf(const TableCell& cell) const { return {*cell.box, {width_, kIndefinite}}; }

  // Nothing if the cell is not aligned by its baseline.
  std::optional<LayoutUnit> AscentOf(const TableCell& cell) const {
    if (!IsBaselineAligned(*cell.box) || cell.box->children.empty()) return std::nullopt;
    const Box::Measurement& measured = SizerOf(cell).Measure(WidthOf(cell));
    return measured.first_baseline.value_or(measured.auto_height - cell.box->border.bottom -
                                            measured.padding.bottom);
  }
  LayoutUnit ShiftOf(const TableCell& cell) const {
    const std::optional ascent = AscentOf(cell);
    return ascent ? ascents_[cell.row] - *ascent : 0;
  }

  LayoutUnit NeededHeight(const TableCell& cell) const {
    const Sizer sizer = SizerOf(cell);
    return Max(sizer.HeightOf(cell.box->style->height()).value_or(0),
               sizer.Measure(WidthOf(cell)).auto_height + ShiftOf(cell));
  }

  void FindRowHeights() {
    has_own_height_.resize(heights_.size());
    for (size_t row = 0; row < heights_.size(); ++row) {
      const css::Length& height = model_.rows[row]->style->height();
      heights_[row] = Resolve(height, box_.constraints.percent_height);
      has_own_height_[row] = heights_[row] > 0;
    }
    for (const TableCell& cell : model_.cells) {
      ascents_[cell.row] = Max(ascents_[cell.row], AscentOf(cell).value_or(0));
    }
    std::vector<const TableCell*> spanning;
    for (const TableCell& cell : model_.cells) {
      if (cell.row_span > 1) {
        spanning.push_back(&cell);
        continue;
      }
      heights_[cell.row] = Max(heights_[cell.row], NeededHeight(cell));
      if (cell.box->style->height().is_fixed()) has_own_height_[cell.row] = true;
    }
    std::ranges::stable_sort(spanning, {}, &TableCell::row_span);
    for (const TableCell* cell : spanning) {
      LayoutUnit extra = NeededHeight(*cell) - model_.spacing.height * (cell->row_span - 1);
      for (int i = 0; i < cell->row_span; ++i) extra -= heights_[cell->row + i];
      GrowRows(cell->row, cell->row + cell->row_span, extra);
    }
  }

  // Rows without a height of their own grow first, the taller ones more.
  void GrowRows(int start, int end, LayoutUnit extra) {
    if (extra <= 0) return;
    const std::span<LayoutUnit> rows = std::span(heights_).subspan(start, end - start);
    const std::vector<LayoutUnit> before(rows.begin(), rows.end());
    const auto is_auto = [&](size_t i) { return has_own_height_[start + i] ? 0.0 : 1.0; };
    if (!ShareByWeight(rows, extra, [&](size_t i) { return is_auto(i) * before[i].px(); }) &&
        !ShareByWeight(rows, extra, is_auto)) {
      ShareByWeight(rows, extra, [&](size_t i) { return std::max(before[i].px(), 1.0); });
    }
  }

  // The header and the footer grow only if there is no body.
  void GrowBodyRows(LayoutUnit extra) {
    int start = model_.row_count();
    int end = 0;
    for (const TablePart& section : model_.sections) {
      if (section.box->style->display() != css::Display::kTableRowGroup) continue;
      start = std::min(start, section.start);
      end = section.end;
    }
    if (start < end) {
      GrowRows(start, end, extra);
    } else {
      GrowRows(0, model_.row_count(), extra);
    }
  }

  // From the start of the row.
  LayoutUnit OffsetOf(int start, int end) const {
    return box_.is_rtl() ? xs_.back() - xs_[end] : xs_[start] - xs_[0];
  }

  void PlaceCells() const {
    for (const TableCell& cell : model_.cells) {
      const bool is_definite =
          box_.constraints.percent_height != kIndefinite || cell.box->style->height().is_fixed();
      Constraints constraints = SizerOf(cell).Constrain(
          WidthOf(cell), HeightOf(cell.row, cell.row + cell.row_span), is_definite);
      constraints.content_shift = ShiftOf(cell);
      LayOut(*cell.box, constraints);
      Place(*cell.box, {OffsetOf(cell.column, cell.column + cell.column_span), 0},
            {kIndefinite, kIndefinite});
    }
  }

  void PlaceParts() const {
    const LayoutUnit width = model_.column_count ? WidthOf(0, model_.column_count) : width_;
    for (const auto& [section, start, end] : model_.sections) {
      for (int row = start; row < end; ++row) {
        FinishPart(*model_.rows[row], {0, ys_[row] - ys_[start], width, heights_[row]});
      }
      FinishPart(*section, {xs_[0], ys_[start], width, HeightOf(start, end)});
    }
    for (const auto& [column, start, end] : model_.column_boxes) {
      const Point corner = {xs_[0] + OffsetOf(start, end), ys_[0]};
      FinishPart(*column,
                 {corner.x, corner.y, WidthOf(start, end), HeightOf(0, model_.row_count())});
      for (Box* child : column->children) child->rect = Moved(child->rect, Point() - corner);
    }
  }

  LayoutUnit FirstRowBaseline() const {
    if (ascents_[0] > 0) return ascents_[0];
    LayoutUnit baseline = model_.rows[0]->children.empty() ? heights_[0] : 0;
    for (const Box* cell : model_.rows[0]->children) {
      baseline = Max(baseline, heights_[0] - cell->border.bottom - cell->padding.bottom);
    }
    return baseline;
  }

  // Returns where they end.
  LayoutUnit PlaceCaptions(css::CaptionSide side, LayoutUnit y) const {
    const Size space = {box_.rect.width, kIndefinite};
    for (Box* caption : model_.captions) {
      if (caption->style->caption_side() != side) continue;
      const Sizer sizer(*caption, space);
      LayOut(*caption, sizer.Constrain(sizer.Width(space.width, AutoWidth::kStretch)));
      caption->margin = sizer.margin();
      Place(*caption, {caption->margin.left, y + caption->margin.top}, space);
      y += caption->rect.height + caption->margin.vertical();
    }
    return y;
  }

  Box& box_;
  const TableModel& model_;
  const Edges frame_;
  const LayoutUnit width_;
  // For each row.
  std::vector<LayoutUnit> heights_;
  std::vector<LayoutUnit> ascents_;
  std::vector<bool> has_own_height_;
  // Where each column and row starts, and where one more would.
  std::vector<LayoutUnit> xs_;
  std::vector<LayoutUnit> ys_;
};

}  // namespace

void LayOutTable(Box& box) {
  ContentWidths(box);
  TableLayout(box).Run();
}

IntrinsicWidths TableContentWidths(Box& box) {
  TableModel& model = *(box.EnsureRare().table = std::make_shared<TableModel>(box));
  ResolveTableBorders(box, model);
  IntrinsicWidths widths =
      MeasureColumns(box, model) + AllSpacing(model.spacing.width, model.column_count);
  const Edges frame = box.border + (box.collapses_borders ? Edges() : PaddingOf(*box.style, 0));
  for (Box* caption : model.captions) {
    const LayoutUnit least =
        Sizer(*caption, {kIndefinite, kIndefinite}).Contribution().min - frame.horizontal();
    widths.Include({least, least});
  }
  return widths;
}

}  // namespace layout
