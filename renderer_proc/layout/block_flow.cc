#include "renderer_proc/layout/block_flow.h"

#include <utility>

#include "renderer_proc/layout/alignment.h"

namespace layout {

AutoWidth AutoWidthInFlow(const Box& box) {
  const bool is_control = box.role >= Role::kButton && box.role <= Role::kListBox;
  return is_control || box.kind == BoxKind::kReplaced || box.kind == BoxKind::kTable
             ? AutoWidth::kFitContent
             : AutoWidth::kStretch;
}

namespace {

// HTML, "margin collapsing quirks".
bool IsQuirkyContainer(const Box& box) {
  return CurrentPass().in_quirks_mode &&
         (box.role == Role::kBody || box.style->display() == css::Display::kTableCell);
}

}  // namespace

BlockFlow::BlockFlow(Box& box, const SharedFloats& shared)
    : box_(box), floats_(shared.floats), origin_(shared.origin), floats_before_(floats_.size()) {
  const Edges frame = box.border + box.padding;
  content_ = {frame.left, frame.top, Max(0, box.rect.width - frame.horizontal()), 0};
  y_ = frame.top;
  at_top_ = !box.is_formatting_root && frame.top == 0;
  drops_quirky_margins_ = IsQuirkyContainer(box);
  box.outcome.shares_floats = floats_.ReachBelow(origin_.y);
  const Box::FlowSpace space{content_.x, content_.width, box.style->direction(),
                             box.style->text_align()};
  has_same_space_ = std::exchange(box.flow_space, space) == space;
}

Band BlockFlow::BandAt(LayoutUnit top, LayoutUnit height) const {
  if (floats_.size() == 0) return {content_.x, content_.right()};
  Band band = floats_.BandOf(Moved({content_.x, top, content_.width, height}, origin_));
  band.left -= origin_.x;
  band.right -= origin_.x;
  if (band.widens_at) *band.widens_at -= origin_.y;
  // Only where lengths saturate. Moving down would then never end.
  if (band.widens_at <= top) band.widens_at.reset();
  return band;
}

Sizer BlockFlow::SizerFor(Box& child) {
  Sizer sizer(child, containing_block());
  child.margin = sizer.margin();
  box_.outcome.uses_height |= sizer.UsesContainingHeight();
  return sizer;
}

// `inner` are the margins of the child's descendants that adjoin its own.
void BlockFlow::AddMargins(MarginStrut& margins, MarginStrut inner, LayoutUnit own,
                           bool is_quirky) const {
  if (is_quirky) {
    inner.quirky = Max(inner.quirky, own);
  } else {
    inner.Add(own);
  }
  if (drops_quirky_margins_) inner.quirky = 0;
  margins.Add(inner);
}

void BlockFlow::AddTopMargins(MarginStrut& margins, const Box& child) const {
  AddMargins(margins, child.outcome.top_margins, child.margin.top,
             in_quirks_mode_ && child.style->quirky_margins().top);
}

LayoutUnit BlockFlow::ClearedBy(const Box& child) const {
  const css::Clear side = child.style->clear();
  return side == css::Clear::kNone || floats_.size() == 0 ? -LayoutUnit::Max()
                                                          : floats_.Bottom(side) - origin_.y;
}

BlockFlow::Top BlockFlow::TopFor(const Box& child, LayoutUnit cleared) const {
  MarginStrut margins = margins_;
  AddTopMargins(margins, child);
  // At the top, the margins move the container instead.
  const LayoutUnit y = at_top_ ? y_ : y_ + margins.Sum();

  return {Max(y, cleared), cleared > y};
}

// Resolves auto margins, and returns where the border box starts.
LayoutUnit BlockFlow::AlignInBand(Box& child, LayoutUnit width, const Band& band) const {
  Edges& margin = child.margin;
  const LayoutUnit free = band.width() - width - margin.horizontal();
  if (free == 0) return band.left + margin.left;
  const css::ComputedStyle& style = *child.style;
  if (free > 0) {
    if (FillAutoMargins(style.margin_left(), style.margin_right(), free, margin.left,
                        margin.right)) {
      return band.left + margin.left;
    }
    const css::TextAlign legacy = box_.style->text_align();
    if (legacy == css::TextAlign::kWebkitCenter) return band.left + margin.left + free / 2;
    if (legacy == css::TextAlign::kWebkitRight) return band.left + margin.left + free;
  }
  return band.left + margin.left + (box_.is_rtl() ? free : 0);
}

// The margins at a block's top are known only once it is laid out, but its lines must know where
// it is among the floats. So guess from its last layout, and mend a wrong guess.
BlockFlow::Top BlockFlow::LayOutSharingFloats(const Sizer& sizer, LayoutUnit& x) {
  Box& child = sizer.box();
  const Constraints constraints = sizer.Constrain(sizer.Width(content_.width, AutoWidth::kStretch));
  x = AlignInBand(child, constraints.width, {content_.x, content_.right()});
  const size_t count = floats_.size();
  const LayoutUnit lowest_float = floats_.Bottom(css::Clear::kBoth) - origin_.y;
  // It does not clear its own floats.
  const LayoutUnit cleared = ClearedBy(child);
  const Top guess = TopFor(child, cleared);
  SharedFloats shared{floats_, origin_ + Point{x, guess.y}};
  LayOut(child, constraints, &shared);

  const Top top = TopFor(child, cleared);
  if (top.y == guess.y) return top;
  if (lowest_float <= Min(top.y, guess.y)) {
    floats_.MoveDown(count, top.y - guess.y);
  } else {
    floats_.Truncate(count);
    shared.origin.y = origin_.y + top.y;
    LayOut(child, constraints, &shared);
  }
  return top;
}

// A box with a formatting context of its own goes beside the floats, or below them.
BlockFlow::Top BlockFlow::LayOutAvoidingFloats(const Sizer& sizer, LayoutUnit& x) {
  Box& child = sizer.box();
  child.outcome.top_margins = {};
  Top top = TopFor(child, ClearedBy(child));
  for (LayoutUnit height;;) {
    Band band = BandAt(top.y, height);
    const Band whole = band;
    // A margin may lie under a float.
    if (band.left > content_.x) band.left = Max(content_.x, band.left - child.margin.left);
    if (band.right < content_.right()) {
      band.right = Min(content_.right(), band.right + child.margin.right);
    }
    const LayoutUnit width = sizer.Width(band.width(), AutoWidthInFlow(child));
    if (whole.widens_at && width + child.margin.horizontal() > band.width()) {
      top = {*whole.widens_at, true};
      height = 0;
      continue;
    }
    LayOut(child, sizer.Constrain(width));
    if (child.rect.height <= height || BandAt(top.y, child.rect.height).width() == whole.width()) {
      x = AlignInBand(child, width, band);
      return top;
    }
    height = child.rect.height;
  }
}

BlockFlow::Top BlockFlow::LayOutBlockChild(Box& child) {
  const Sizer sizer = SizerFor(child);
  LayoutUnit x;
  const Top top =
      child.is_formatting_root ? LayOutAvoidingFloats(sizer, x) : LayOutSharingFloats(sizer, x);
  Place(child, {x, top.y}, containing_block());
  child.is_settled = floats_.size() == 0 && !box_.has_lines && !sizer.UsesContainingHeight() &&
                     OriginOf(child.rect) == Point{x, top.y};
  return top;
}

void BlockFlow::PlaceBlock(Box& child) {
  // In a long list, most children only move.
  const bool only_moves = child.is_settled && has_same_space_ && floats_.size() == 0;
  const Top top = only_moves ? TopFor(child) : LayOutBlockChild(child);
  if (only_moves) child.rect.y = top.y;
  CollapseMargins(child, top);

  Outcome& outcome = box_.outcome;
  if (!outcome.first_baseline && child.outcome.first_baseline) {
    outcome.first_baseline = top.y + *child.outcome.first_baseline;
  }
  if (child.is_scroll_container() && child.kind == BoxKind::kBlock && !child.is_anonymous()) {
    outcome.last_baseline = top.y + child.rect.height + child.margin.bottom;
  } else if (child.outcome.last_baseline && child.kind != BoxKind::kTable) {
    outcome.last_baseline = top.y + *child.outcome.last_baseline;
  }
}

void BlockFlow::CollapseMargins(const Box& child, Top top) {
  if (top.has_clearance) EndTopMargins();
  AddTopMargins(margins_, child);
  if (!child.outcome.collapses_through || top.has_clearance) {
    EndTopMargins();
    y_ = top.y + child.rect.height;
  }
  AddMargins(margins_, child.outcome.bottom_margins, child.margin.bottom,
             in_quirks_mode_ && child.style->quirky_margins().bottom);
}

// Something solid has come, which uses up the pending margins.
void BlockFlow::EndTopMargins() {
  if (at_top_) box_.outcome.top_margins = margins_;
  at_top_ = drops_quirky_margins_ = false;
  margins_ = {};
}

void BlockFlow::AddLine(LayoutUnit bottom, LayoutUnit baseline) {
  EndTopMargins();
  y_ = bottom;
  if (!box_.outcome.first_baseline) box_.outcome.first_baseline = baseline;
  box_.outcome.last_baseline = baseline;
}

void BlockFlow::LayOutShrinkToFit(Box& child) {
  const Sizer sizer = SizerFor(child);
  LayOut(child, sizer.Constrain(sizer.Width(content_.width, AutoWidth::kFitContent)));
}

void BlockFlow::PlaceFloat(Box& child, LayoutUnit top) {
  top = Max(top + origin_.y, floats_.Bottom(child.style->clear()));
  const Size size = SizeOf(Outset(child.rect, child.margin));
  const css::Float side = child.style->floating();
  Point corner = floats_.Add(size, side, {content_.x + origin_.x, top, content_.width, 0});
  // Negative margins can leave it less than no width.
  if (side == css::Float::kRight) corner.x -= Min(size.width, 0);
  Place(child, corner - origin_ + Point{child.margin.left, child.margin.top}, containing_block());
}

void BlockFlow::Clear(css::Clear side) { y_ = Max(y_, floats_.Bottom(side) - origin_.y); }

void BlockFlow::Finish(LayoutUnit least_content_bottom) {
  Outcome& outcome = box_.outcome;
  const LayoutUnit bottom_frame = box_.border.bottom + box_.padding.bottom;
  const bool is_empty = at_top_;
  if (is_empty) EndTopMargins();
  const bool margins_pass = !box_.is_formatting_root && bottom_frame == 0;
  if (!margins_pass && IsQuirkyContainer(box_)) margins_.quirky = 0;
  if (!margins_pass) y_ += margins_.Sum();
  if (box_.is_formatting_root) Clear(css::Clear::kBoth);
  SetAutoHeight(box_, Max(y_, Max(least_content_bottom, content_.y)) + bottom_frame);

  if (margins_pass && box_.constraints.height == kIndefinite &&
      box_.rect.height == outcome.auto_height) {
    outcome.bottom_margins = margins_;
  }
  outcome.collapses_through = is_empty && box_.rect.height == 0;
  outcome.holds_floats = HasFloats();
  outcome.shares_floats |= !box_.is_formatting_root && HasFloats();
}

}  // namespace layout
