#include "renderer_proc/layout/grid.h"

#include "renderer_proc/layout/alignment.h"
#include "renderer_proc/layout/box_layout.h"
#include "renderer_proc/layout/grid_tracks.h"
#include "renderer_proc/layout/sizer.h"

namespace layout {
namespace {

using css::Align;
using Positions = std::vector<std::pair<LayoutUnit, LayoutUnit>>;

// `normal` stretches any box but a picture, and an auto margin stops even `stretch`.
bool FillsArea(const Box& box, Align align, const css::Length& start, const css::Length& end) {
  return !start.is_auto() && !end.is_auto() &&
         (align == Align::kStretch || (align == Align::kNormal && box.kind != BoxKind::kReplaced));
}

int RowRepetitions(const Box& box, const Constraints& constraints, LayoutUnit gap) {
  const css::GridTemplate& rows = box.style->grid_template_rows();
  const LayoutUnit frame = (box.border + constraints.padding).vertical();
  const LayoutUnit most = constraints.HeightFor(LayoutUnit::Max());
  const bool must_fill = most == LayoutUnit::Max();
  return AutoRepetitions(rows, Max(0, (must_fill ? constraints.min_height : most) - frame), gap,
                         must_fill);
}

class GridLayout {
 public:
  // `space` is the content box, as far as it is known.
  GridLayout(Box& box, const Constraints& constraints, Size space, LayoutUnit width_to_repeat_in)
      : box_(box),
        style_(*box.style),
        space_(space),
        gap_{Resolve(style_.column_gap(), space.width), Resolve(style_.row_gap(), space.height)},
        explicit_columns_(
            style_, GridAxis::kColumns,
            AutoRepetitions(style_.grid_template_columns(), width_to_repeat_in, gap_.width, false)),
        explicit_rows_(style_, GridAxis::kRows, RowRepetitions(box, constraints, gap_.height)),
        placement_(box, explicit_columns_, explicit_rows_) {}

  IntrinsicWidths ContentWidths() const {
    GridTracks columns = FitColumns();
    const LayoutUnit min = columns.Total();
    columns.Fill(kIndefinite, false);
    return {min, columns.Total()};
  }

  void Run() {
    RareData& rare = box_.EnsureRare();
    rare.first_column = -placement_.columns.start;
    rare.first_row = -placement_.rows.start;
    rare.column_repetitions = explicit_columns_.repetitions();
    rare.row_repetitions = explicit_rows_.repetitions();
    const Edges frame = box_.border + box_.padding;
    GridTracks columns = FitColumns();
    columns.Fill(space_.width, Stretches(style_.justify_content()));
    rare.columns = columns.Positions(FlowRelative(style_.justify_content(), false, box_.is_rtl()),
                                     box_.is_rtl() ? frame.right : frame.left, space_.width);

    GridTracks rows = FitRows(space_.height);
    rows.Fill(kIndefinite, false);
    SetAutoHeight(box_, rows.Total() + frame.vertical());
    const Rect content = box_.content_box();
    // Percentages count as `auto` until the height is known, and then refer to it.
    const bool resolves_again =
        rows.has_unresolved() || (space_.height == kIndefinite && style_.row_gap().has_percent());
    if (resolves_again) rows = FitRows(content.height);
    // `max-height` squeezes only flexible rows.
    const bool keeps_sizes =
        !resolves_again && box_.constraints.height == kIndefinite &&
        (content.height == rows.Total() || (content.height < rows.Total() && !rows.has_flex()));
    if (!keeps_sizes) rows.Fill(content.height, Stretches(style_.align_content()));
    rare.rows = rows.Positions(style_.align_content(), content.y, content.height);

    for (const GridItem& item : placement_.items) PlaceItem(item);
    FindBaseline();
    for (Box* child : box_.children) {
      if (!child->is_out_of_flow) continue;
      child->EnsureRare().static_position =
          box_.contains_absolute() ? GridAreaOfPositioned(box_, *child) : content;
    }
  }

 private:
  static LayoutUnit Length(const Positions& tracks, GridSpan span) {
    return tracks[span.end - 1].second - tracks[span.start].first;
  }

  bool IsBaselineAligned(const Box& child) const {
    return AlignSelfOf(*child.style, style_) == Align::kBaseline;
  }

  GridTracks FitColumns() const {
    GridTracks columns(explicit_columns_, placement_.columns, space_.width, gap_.width);
    columns.CollapseEmpty(placement_.items, &GridItem::columns);
    std::vector<TrackDemand> demands;
    for (const GridItem& item : placement_.items) {
      if (!columns.DependOnContent(item.columns, space_.width != kIndefinite)) continue;
      const Sizer sizer(*item.box, {kIndefinite, kIndefinite});
      const css::ComputedStyle& style = sizer.style();
      const IntrinsicWidths widths = sizer.Contribution();
      const bool keeps_content = style.min_width().is_auto() && !item.box->is_scroll_container() &&
                                 columns.GiveAutomaticMinimum(item.columns);
      const bool has_width = !style.width().is_auto() && !style.width().has_percent();
      const LayoutUnit minimum =
          keeps_content || has_width ? widths.min : sizer.MinWidth(0) + sizer.margin().horizontal();
      demands.push_back({item.columns, minimum, widths.min, widths.max});
    }
    columns.FitContent(demands);
    return columns;
  }

  LayoutUnit WidthOf(const Sizer& sizer, LayoutUnit area, LayoutUnit height = kIndefinite) const {
    const css::ComputedStyle& style = sizer.style();
    const bool fills = FillsArea(sizer.box(), JustifySelfOf(style, style_), style.margin_left(),
                                 style.margin_right());
    return sizer.Width(area, fills ? AutoWidth::kStretch : AutoWidth::kFitContent, height);
  }

  // From the top of its margin.
  LayoutUnit AscentOf(const GridItem& item) const {
    const LayoutUnit area = Length(box_.rare->columns, item.columns);
    const Sizer sizer(*item.box, {area, kIndefinite});
    const LayoutUnit width = WidthOf(sizer, area);
    return sizer.margin().top + sizer.Measure(width).first_baseline.value_or(sizer.Height(width));
  }

  GridTracks FitRows(LayoutUnit basis) {
    GridTracks rows(explicit_rows_, placement_.rows, basis, Resolve(style_.row_gap(), basis));
    rows.CollapseEmpty(placement_.items, &GridItem::rows);
    for (const GridItem& item : placement_.items) {
      if (!IsBaselineAligned(*item.box)) continue;
      LayoutUnit& ascent = row_ascents_[item.rows.start];
      ascent = Max(ascent, AscentOf(item));
    }
    std::vector<TrackDemand> demands;
    for (const GridItem& item : placement_.items) {
      if (!rows.DependOnContent(item.rows, box_.constraints.height != kIndefinite)) continue;
      const LayoutUnit area = Length(box_.rare->columns, item.columns);
      const Sizer sizer(*item.box, {area, kIndefinite});
      const css::ComputedStyle& style = sizer.style();
      LayoutUnit around = sizer.margin().vertical();
      if (IsBaselineAligned(*item.box)) around += row_ascents_[item.rows.start] - AscentOf(item);
      const LayoutUnit height = sizer.Height(WidthOf(sizer, area)) + around;
      const bool keeps_content = style.min_height().is_auto() && !item.box->is_scroll_container() &&
                                 rows.GiveAutomaticMinimum(item.rows);
      const LayoutUnit minimum =
          keeps_content || style.height().is_fixed() ? height : sizer.ClampHeight(0) + around;
      demands.push_back({item.rows, minimum, height, height});
    }
    rows.FitContent(demands);
    return rows;
  }

  void PlaceItem(const GridItem& item) {
    Box& child = *item.box;
    const css::ComputedStyle& style = *child.style;
    const RareData& grid = *box_.rare;
    const Size area = {Length(grid.columns, item.columns), Length(grid.rows, item.rows)};
    const Sizer sizer(child, area);
    const Align align = AlignSelfOf(style, style_);
    const LayoutUnit shift =
        align == Align::kBaseline ? row_ascents_[item.rows.start] - AscentOf(item) : 0;
    const LayoutUnit width = WidthOf(sizer, area.width);
    if (style.height().is_auto() && (sizer.ratio() == 0 || align == Align::kStretch) &&
        FillsArea(child, align, style.margin_top(), style.margin_bottom())) {
      const LayoutUnit height =
          sizer.Limits(width).HeightFor(area.height - sizer.margin().vertical());
      LayOut(child, sizer.Constrain(width, height));
    } else {
      LayOut(child, sizer.Constrain(width));
    }

    Edges& margin = child.margin = sizer.margin();
    const Size free = {area.width - width - margin.horizontal(),
                       area.height - child.rect.height - margin.vertical()};
    Point corner = {grid.columns[item.columns.start].first, grid.rows[item.rows.start].first};
    if (!FillAutoMargins(style.margin_left(), style.margin_right(), free.width, margin.left,
                         margin.right)) {
      const Align justify = FlowRelative(JustifySelfOf(style, style_), false, box_.is_rtl());
      corner.x += AlignmentOffset(justify, free.width);
    }
    if (!FillAutoMargins(style.margin_top(), style.margin_bottom(), free.height, margin.top,
                         margin.bottom)) {
      corner.y += AlignmentOffset(align, free.height) + shift;
    }
    if (box_.is_rtl()) corner.x = box_.rect.width - corner.x - width - margin.horizontal();
    Place(child, corner + Point{margin.left, margin.top}, area);
  }

  void FindBaseline() const {
    if (placement_.items.empty()) return;
    const Box& child =
        *std::ranges::min(placement_.items, {}, [this](const GridItem& item) {
           return std::tuple(item.rows.start, !IsBaselineAligned(*item.box), item.columns.start);
         }).box;
    box_.outcome.first_baseline = box_.outcome.last_baseline =
        child.rect.y + child.outcome.first_baseline.value_or(child.rect.height);
  }

  Box& box_;
  const css::ComputedStyle& style_;
  const Size space_;
  const Size gap_;
  const ExplicitTracks explicit_columns_;
  const ExplicitTracks explicit_rows_;
  const GridPlacement placement_;
  absl::flat_hash_map<int, LayoutUnit> row_ascents_;
};

// Narrows `edges` to the lines that are named and exist.
void NarrowToLines(const ExplicitTracks& tracks, const css::GridLine& start_line,
                   const css::GridLine& end_line, const Positions& positions, int first,
                   std::pair<LayoutUnit, LayoutUnit>& edges) {
  const int count = static_cast<int>(positions.size());
  const int start = tracks.Line(start_line, true).value_or(-1 - first) + first;
  int end = tracks.Line(end_line, false).value_or(-1 - first) + first;
  if (end_line.is_span && start >= 0) end = start + std::min(end_line.number, count + 1);
  if (start >= 0 && start < count) edges.first = positions[start].first;
  if (end > 0 && end <= count) edges.second = Max(edges.first, positions[end - 1].second);
}

}  // namespace

void LayOutGrid(Box& box) {
  const LayoutUnit width = box.content_box().width;
  GridLayout(box, box.constraints, {width, box.constraints.percent_height}, width).Run();
}

IntrinsicWidths GridContentWidths(Box& box) {
  const Sizer sizer(box, {kIndefinite, kIndefinite});
  const css::Length& max_width = box.style->max_width();
  const LayoutUnit width_to_repeat_in =
      max_width.is_fixed() ? sizer.MaxWidth(0) - sizer.frame().width : kIndefinite;
  return GridLayout(box, {}, {kIndefinite, kIndefinite}, width_to_repeat_in).ContentWidths();
}

Rect GridAreaOfPositioned(const Box& grid, const Box& positioned) {
  const Rect padding_box = grid.padding_box();
  const css::ComputedStyle& style = *positioned.style;
  const RareData& rare = *grid.rare;
  std::pair x(padding_box.x, padding_box.right());
  std::pair y(padding_box.y, padding_box.bottom());
  if (!grid.is_rtl()) {
    NarrowToLines({*grid.style, GridAxis::kColumns, rare.column_repetitions},
                  style.grid_column_start(), style.grid_column_end(), rare.columns,
                  rare.first_column, x);
  }
  NarrowToLines({*grid.style, GridAxis::kRows, rare.row_repetitions}, style.grid_row_start(),
                style.grid_row_end(), rare.rows, rare.first_row, y);
  return Rect::Between(x.first, y.first, x.second, y.second);
}

}  // namespace layout
