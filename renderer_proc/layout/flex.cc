#include "renderer_proc/layout/flex.h"

#include <vector>

#include "absl/container/inlined_vector.h"
#include "renderer_proc/layout/alignment.h"
#include "renderer_proc/layout/box_layout.h"
#include "renderer_proc/layout/flex_items.h"

namespace layout {
namespace {

using css::Align;

struct FlexLine {
  std::span<FlexItem> items;
  LayoutUnit cross_size;
  // Of the items that are aligned by their baselines.
  LayoutUnit ascent;
};

// The steps of CSS Flexbox's "flex layout algorithm". Positions are worked out from the start of
// each axis, and flipped at the end.
class FlexLayout {
 public:
  explicit FlexLayout(Box& box)
      : box_(box),
        style_(*box.style),
        axes_(box),
        frame_(box.border + box.padding),
        space_{Max(0, box.rect.width - frame_.horizontal()), box.constraints.percent_height},
        gap_{Resolve(style_.column_gap(), space_.width), Resolve(style_.row_gap(), space_.height)} {
  }

  void Run() {
    items_.reserve(box_.children.size());
    for (Box* child : box_.children) {
      if (!child->is_out_of_flow) items_.emplace_back(*child, axes_, space_);
    }
    const LayoutUnit longest = CollectLines();
    if (axes_.is_column) SetAutoHeight(box_, longest + frame_.vertical());
    const LayoutUnit main_size = axes_.is_column ? box_.content_box().height : space_.width;
    LayoutUnit cross_size = Gaps(axes_.Cross(gap_), lines_.size());
    for (FlexLine& line : lines_) {
      ResolveFlexibleLengths(line.items, main_size - Gaps(axes_.Main(gap_), line.items.size()));
      FindCrossSize(line);
      cross_size += line.cross_size;
    }
    if (!axes_.is_column) SetAutoHeight(box_, cross_size + frame_.vertical());
    content_ = box_.content_box();
    PlaceLines(axes_.Cross(SizeOf(content_)) - cross_size);
    FindBaseline();
    for (Box* child : box_.children) {
      if (child->is_out_of_flow) child->EnsureRare().static_position = content_;
    }
  }

 private:
  static LayoutUnit Gaps(LayoutUnit gap, size_t count) { return count > 1 ? gap * (count - 1) : 0; }

  // Returns the main size of the longest.
  LayoutUnit CollectLines() {
    LayoutUnit limit = space_.width;
    if (axes_.is_column) limit = box_.constraints.HeightFor(LayoutUnit::Max()) - frame_.vertical();
    LayoutUnit longest;
    for (size_t begin = 0, end = 0; begin < items_.size(); begin = end) {
      LayoutUnit length = items_[end++].outer_size();
      for (; end < items_.size(); ++end) {
        const LayoutUnit next = length + axes_.Main(gap_) + items_[end].outer_size();
        if (axes_.wraps && next > limit) break;
        length = next;
      }
      lines_.push_back({std::span(items_).subspan(begin, end - begin)});
      longest = Max(longest, length);
    }
    return longest;
  }

  // In a row. An item that will not be stretched gets its final layout here.
  void FindHeight(FlexItem& item) const {
    Box& child = item.sizer.box();
    const Edges& margin = item.sizer.margin();
    if (!item.stretches) {
      LayOut(child, item.sizer.Constrain(item.size));
      item.outer_cross = child.rect.height + margin.vertical();
      item.ascent = margin.top + child.outcome.first_baseline.value_or(child.rect.height);
    } else if (axes_.wraps || box_.constraints.height == kIndefinite) {
      item.outer_cross = item.sizer.Height(item.size) + margin.vertical();
    }
  }

  void FindCrossSize(FlexLine& line) const {
    LayoutUnit descent;
    for (FlexItem& item : line.items) {
      if (axes_.is_column) {
        if (item.sizer.ratio() > 0 && !item.stretches) {
          item.width = item.sizer.Width(space_.width, AutoWidth::kFitContent, item.size);
        }
        item.outer_cross = item.width + item.sizer.margin().horizontal();
      } else {
        FindHeight(item);
      }
      line.cross_size = Max(line.cross_size, item.outer_cross);
      if (item.align != Align::kBaseline) continue;
      line.ascent = Max(line.ascent, item.ascent);
      descent = Max(descent, item.outer_cross - item.ascent);
    }
    line.cross_size = Max(line.cross_size, line.ascent + descent);
  }

  void PlaceLines(LayoutUnit free) {
    const Align align = axes_.CrossAlignment(style_.align_content());
    if (!axes_.wraps || (Stretches(align) && free > 0)) {
      for (size_t i = 0; i < lines_.size(); ++i) {
        const LayoutUnit share =
            LayoutUnit::Nearest(free.px() / static_cast<double>(lines_.size() - i));
        lines_[i].cross_size += share;
        free -= share;
      }
    }
    const Distribution distribution = Distribute(align, free, lines_.size());
    LayoutUnit position;
    for (size_t i = 0; i < lines_.size(); ++i) {
      PlaceItems(lines_[i], position + distribution.Before(i));
      position += lines_[i].cross_size + axes_.Cross(gap_);
    }
  }

  void LayOutItem(const FlexItem& item, LayoutUnit line_size) const {
    const Sizer& sizer = item.sizer;
    if (axes_.is_column) {
      const LayoutUnit width =
          item.stretches && axes_.wraps ? sizer.Width(line_size, AutoWidth::kStretch) : item.width;
      const bool is_definite = space_.height != kIndefinite || item.has_definite_basis;
      LayOut(sizer.box(), sizer.Constrain(width, item.size, is_definite));
    } else if (item.stretches) {
      const LayoutUnit height =
          sizer.Limits(item.size).HeightFor(line_size - sizer.margin().vertical());
      LayOut(sizer.box(), sizer.Constrain(item.size, height));
    }
    sizer.box().margin = sizer.margin();
  }

  // Auto margins take the free space before `justify-content` sees it. Returns what is left.
  LayoutUnit FillMainMargins(const FlexLine& line, LayoutUnit free) const {
    if (free <= 0) return free;
    absl::InlinedVector<LayoutUnit*, 4> margins;
    for (const FlexItem& item : line.items) {
      const css::ComputedStyle& style = item.sizer.style();
      Edges& margin = item.sizer.box().margin;
      if ((axes_.is_column ? style.margin_top() : style.margin_left()).is_auto()) {
        margins.push_back(axes_.is_column ? &margin.top : &margin.left);
      }
      if ((axes_.is_column ? style.margin_bottom() : style.margin_right()).is_auto()) {
        margins.push_back(axes_.is_column ? &margin.bottom : &margin.right);
      }
    }
    for (size_t i = 0; i < margins.size(); ++i) free -= *margins[i] = free / (margins.size() - i);
    return free;
  }

  LayoutUnit CrossOffset(const FlexItem& item, const FlexLine& line) const {
    Box& child = item.sizer.box();
    const css::ComputedStyle& style = *child.style;
    Edges& margin = child.margin;
    const LayoutUnit free = line.cross_size - axes_.Cross(SizeOf(Outset(child.rect, margin)));
    if (axes_.is_column ? FillAutoMargins(style.margin_left(), style.margin_right(), free,
                                          margin.left, margin.right)
                        : FillAutoMargins(style.margin_top(), style.margin_bottom(), free,
                                          margin.top, margin.bottom)) {
      return 0;
    }
    if (item.align != Align::kBaseline) {
      return AlignmentOffset(axes_.CrossAlignment(item.align), free);
    }
    return axes_.is_wrap_reversed ? free - (line.ascent - item.ascent) : line.ascent - item.ascent;
  }

  void PlaceItems(const FlexLine& line, LayoutUnit line_start) const {
    const Size area = SizeOf(content_);
    LayoutUnit free = axes_.Main(area) - Gaps(axes_.Main(gap_), line.items.size());
    for (const FlexItem& item : line.items) {
      LayOutItem(item, line.cross_size);
      free -= item.outer_size();
    }
    const Distribution distribution = Distribute(axes_.MainAlignment(style_.justify_content()),
                                                 FillMainMargins(line, free), line.items.size());
    LayoutUnit position;
    for (size_t i = 0; i < line.items.size(); ++i) {
      Box& child = line.items[i].sizer.box();
      LayoutUnit main = position + distribution.Before(i);
      LayoutUnit cross = line_start + CrossOffset(line.items[i], line);
      const Size outer = SizeOf(Outset(child.rect, child.margin));
      position += axes_.Main(outer) + axes_.Main(gap_);
      if (axes_.flips_main()) main = axes_.Main(area) - main - axes_.Main(outer);
      if (axes_.flips_cross()) cross = axes_.Cross(area) - cross - axes_.Cross(outer);
      const Point corner = axes_.is_column ? Point{cross, main} : Point{main, cross};
      Place(child, OriginOf(content_) + corner + Point{child.margin.left, child.margin.top},
            space_);
    }
  }

  void FindBaseline() const {
    if (lines_.empty()) return;
    const std::span<FlexItem> items = (axes_.is_wrap_reversed ? lines_.back() : lines_[0]).items;
    auto chosen = std::ranges::find(items, Align::kBaseline, &FlexItem::align);
    if (chosen == items.end()) chosen = axes_.is_reversed ? items.end() - 1 : items.begin();
    const Box& child = chosen->sizer.box();
    box_.outcome.first_baseline = box_.outcome.last_baseline =
        child.rect.y - RelativeOffset(child, space_).y +
        child.outcome.first_baseline.value_or(child.rect.height);
  }

  Box& box_;
  const css::ComputedStyle& style_;
  const FlexAxes axes_;
  const Edges frame_;
  // What the items' percentages refer to.
  const Size space_;
  const Size gap_;
  Rect content_;
  std::vector<FlexItem> items_;
  absl::InlinedVector<FlexLine, 1> lines_;
};

// Chromium: an item that cannot flex from its basis to its content's width counts with its basis.
IntrinsicWidths KeptByBasis(IntrinsicWidths widths, const FlexItem& item) {
  const css::ComputedStyle& style = item.sizer.style();
  for (LayoutUnit* width : {&widths.min, &widths.max}) {
    const bool must_shrink = item.base + item.main_margins > *width;
    if ((must_shrink ? style.flex_shrink() : style.flex_grow()) == 0) *width = item.outer_size();
  }
  return widths;
}

}  // namespace

FlexAxes::FlexAxes(const Box& container) : is_rtl(container.is_rtl()) {
  const css::FlexDirection direction = container.style->flex_direction();
  is_reversed = direction == css::FlexDirection::kRowReverse ||
                direction == css::FlexDirection::kColumnReverse;
  is_column = direction >= css::FlexDirection::kColumn;
  wraps = container.style->flex_wrap() != css::FlexWrap::kNowrap;
  is_wrap_reversed = container.style->flex_wrap() == css::FlexWrap::kWrapReverse;
}

Align FlexAxes::MainAlignment(Align align) const {
  if (is_column && (align == Align::kLeft || align == Align::kRight)) align = Align::kStart;
  return FlowRelative(align, is_reversed, is_rtl);
}

Align FlexAxes::CrossAlignment(Align align) const {
  return FlowRelative(align, is_wrap_reversed, false);
}

void LayOutFlex(Box& box) { FlexLayout(box).Run(); }

// Simplified: a column that wraps is as wide as one line of it.
IntrinsicWidths FlexContentWidths(Box& box) {
  const FlexAxes axes(box);
  const Size containing_block = IntrinsicContainingBlock(box);
  IntrinsicWidths widths;
  LayoutUnit gap;
  for (Box* child : box.children) {
    if (child->is_out_of_flow) continue;
    IntrinsicWidths own = Sizer(*child, containing_block).Contribution();
    if (axes.is_column) {
      widths.Include(own);
      continue;
    }
    const LayoutUnit narrowest = own.min;
    if (child->style->flex_basis().is_fixed())
      own = KeptByBasis(own, {*child, axes, containing_block});
    widths.min = axes.wraps ? Max(widths.min, narrowest) : widths.min + gap + own.min;
    widths.max += gap + own.max;
    gap = Resolve(box.style->column_gap(), 0);
  }
  widths.min = Max(widths.min, 0);
  widths.max = Max(widths.max, widths.min);
  return widths;
}

}  // namespace layout
