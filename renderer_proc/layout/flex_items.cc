#include "renderer_proc/layout/flex_items.h"

#include "renderer_proc/layout/alignment.h"
#include "renderer_proc/layout/box_layout.h"

namespace layout {
namespace {

double FactorOf(const FlexItem& item, bool grows) {
  return grows ? item.sizer.style().flex_grow() : item.sizer.style().flex_shrink();
}

// A larger item shrinks more.
double WeightOf(const FlexItem& item, bool grows) {
  return FactorOf(item, grows) * (grows ? 1 : (item.base - item.main_frame).px());
}

LayoutUnit FreeSpace(std::span<FlexItem> line, LayoutUnit space) {
  for (const FlexItem& item : line) {
    space -= (item.is_frozen ? item.size : item.base) + item.main_margins;
  }
  return space;
}

// Shares out the free space, and returns how much the items' limits would add to the result.
LayoutUnit Share(std::span<FlexItem> line, LayoutUnit free, bool grows) {
  double weights = 0;
  for (const FlexItem& item : line) weights += item.is_frozen ? 0 : WeightOf(item, grows);
  LayoutUnit violation;
  for (auto item = line.rbegin(); item != line.rend(); ++item) {
    if (item->is_frozen) continue;
    // Each takes its share of what is left, so that rounding loses nothing.
    const double weight = WeightOf(*item, grows);
    const LayoutUnit share =
        weights > 0 ? LayoutUnit::Nearest(free.px() * std::min(1.0, weight / weights)) : 0;
    free -= share;
    weights -= weight;
    item->size = item->base + share;
    violation += Clamp(item->size, item->min, item->max) - item->size;
  }
  return violation;
}

}  // namespace

FlexItem::FlexItem(Box& box, const FlexAxes& axes, Size space)
    : sizer(box, space), align(AlignSelfOf(*box.style, *box.parent->style)) {
  const css::ComputedStyle& style = *box.style;
  const bool has_auto_margin =
      axes.is_column ? style.margin_left().is_auto() || style.margin_right().is_auto()
                     : style.margin_top().is_auto() || style.margin_bottom().is_auto();
  if (has_auto_margin || (axes.is_column && align == css::Align::kBaseline)) {
    align = css::Align::kFlexStart;
  }
  stretches = Stretches(align) && (axes.is_column ? style.width() : style.height()).is_auto();
  main_frame = axes.Main(sizer.frame());
  main_margins = axes.Main({sizer.margin().horizontal(), sizer.margin().vertical()});
  if (axes.is_column) {
    SizeInColumn(axes, space);
  } else {
    SizeInRow(axes, space);
  }
  size = Clamp(base, min, max);
}

void FlexItem::SizeInRow(const FlexAxes& axes, Size space) {
  const css::ComputedStyle& style = sizer.style();
  const Box& box = sizer.box();
  if (stretches && !axes.wraps && space.height != kIndefinite) {
    height_ = sizer.ClampHeight(space.height - sizer.margin().vertical());
  }
  const std::optional specified = sizer.WidthOf(style.width(), space.width);
  const std::optional basis =
      style.flex_basis().is_auto() ? specified : sizer.WidthOf(style.flex_basis(), space.width);
  has_definite_basis = basis.has_value();
  const LayoutUnit available = box.kind == BoxKind::kReplaced ? space.width : LayoutUnit::Max();
  base = basis ? *basis : sizer.AutomaticWidth(available, AutoWidth::kFitContent, height_);
  max = sizer.MaxWidth(space.width);
  min = sizer.MinWidth(space.width);
  if (!style.min_width().is_auto() || box.is_scroll_container()) return;

  minimum_limit_ = Min(specified.value_or(max), max);
  // Most items with a `width` never shrink, and so need not measure their content.
  if (*minimum_limit_ > base) FindAutomaticMinimum();
}

// "Automatic minimum size": it does not shrink below its content.
void FlexItem::FindAutomaticMinimum() {
  if (!minimum_limit_) return;
  const bool is_compressible = sizer.box().kind != BoxKind::kReplaced && sizer.IsCompressible();
  const LayoutUnit content =
      is_compressible ? main_frame : sizer.AutomaticWidth(0, AutoWidth::kFitContent, height_);
  min = Max(min, Min(content, *minimum_limit_));
  minimum_limit_.reset();
}

void FlexItem::SizeInColumn(const FlexAxes& axes, Size space) {
  const css::ComputedStyle& style = sizer.style();
  const Box& box = sizer.box();
  const bool fills = stretches && !axes.wraps;
  width = sizer.Width(space.width, fills ? AutoWidth::kStretch : AutoWidth::kFitContent);
  const std::optional specified = sizer.HeightOf(style.height());
  const std::optional basis =
      style.flex_basis().is_auto() ? specified : sizer.HeightOf(style.flex_basis());
  has_definite_basis = basis.has_value();
  base = basis ? *basis : sizer.Measure(width).auto_height;
  const Constraints limits = sizer.Limits(width);
  max = limits.max_height;
  min = limits.min_height;
  if (!style.min_height().is_auto() || box.is_scroll_container()) return;
  if (specified && style.flex_shrink() == 0 && base >= *specified) return;

  const LayoutUnit content = sizer.Measure(width).auto_height;
  min = Min(Min(content, specified.value_or(content)), max);
}

void ResolveFlexibleLengths(std::span<FlexItem> line, LayoutUnit space) {
  LayoutUnit hypothetical;
  for (const FlexItem& item : line) hypothetical += item.outer_size();
  if (hypothetical == space) return;
  const bool grows = hypothetical < space;
  for (FlexItem& item : line) {
    if (!grows) item.FindAutomaticMinimum();
    item.is_frozen =
        FactorOf(item, grows) == 0 || (grows ? item.base > item.size : item.base < item.size);
  }

  const LayoutUnit initial_free = FreeSpace(line, space);
  while (!std::ranges::all_of(line, &FlexItem::is_frozen)) {
    LayoutUnit free = FreeSpace(line, space);
    double factors = 0;
    for (const FlexItem& item : line) factors += item.is_frozen ? 0 : FactorOf(item, grows);
    // Factors that add up to less than one take only that part of the space.
    if (std::abs(initial_free.px() * factors) < std::abs(free.px()) && factors < 1) {
      free = LayoutUnit::Truncate(initial_free.px() * factors);
    }
    const LayoutUnit violation = Share(line, free, grows);
    bool has_frozen_one = false;
    for (FlexItem& item : line) {
      if (item.is_frozen) continue;
      const LayoutUnit clamped = Clamp(item.size, item.min, item.max);
      item.is_frozen =
          violation == 0 || (violation > 0 ? clamped > item.size : clamped < item.size);
      item.size = clamped;
      has_frozen_one |= item.is_frozen;
    }
    if (!has_frozen_one) return;
  }
}

}  // namespace layout
