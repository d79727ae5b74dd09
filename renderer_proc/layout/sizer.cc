#include "renderer_proc/layout/sizer.h"

#include "renderer_proc/layout/box_layout.h"
#include "renderer_proc/layout/replaced.h"

namespace layout {
namespace {

using Kind = css::Length::Kind;

bool IsContentKeyword(const css::Length& length) {
  return length.kind >= Kind::kMinContent && length.kind <= Kind::kFitContent;
}

}  // namespace

LayoutUnit Resolve(const css::Length& length, LayoutUnit basis) {
  if (length.is_fixed()) return length.px == 0 ? LayoutUnit() : LayoutUnit::Truncate(length.px);
  if (length.is_keyword()) return {};
  return LayoutUnit::Truncate(length.Resolve(static_cast<float>(Max(basis, 0).px())));
}

std::optional<LayoutUnit> ResolveIfDefinite(const css::Length& length, LayoutUnit basis) {
  if (length.is_keyword() || (length.has_percent() && basis == kIndefinite)) return std::nullopt;
  return Resolve(length, basis);
}

Edges MarginOf(const css::ComputedStyle& style, LayoutUnit basis) {
  return {Resolve(style.margin_top(), basis), Resolve(style.margin_right(), basis),
          Resolve(style.margin_bottom(), basis), Resolve(style.margin_left(), basis)};
}

Edges PaddingOf(const css::ComputedStyle& style, LayoutUnit basis) {
  return {Resolve(style.padding_top(), basis), Resolve(style.padding_right(), basis),
          Resolve(style.padding_bottom(), basis), Resolve(style.padding_left(), basis)};
}

Sizer::Sizer(Box& box, Size containing_block)
    : box_(&box),
      containing_block_(containing_block),
      margin_(MarginOf(*box.style, containing_block.width)) {
  if (box.kind == BoxKind::kTable && box.collapses_borders) {
    // Such a table has no padding, and finds its border among its cells'.
    ContentWidths(box);
  } else {
    padding_ = PaddingOf(*box.style, containing_block.width);
  }
  const Edges frame = box.border + padding_;
  frame_ = {frame.horizontal(), frame.vertical()};

  const css::AspectRatio& declared = style().aspect_ratio();
  if (declared.is_auto && box.rare) ratio_ = box.rare->natural_ratio;
  if (ratio_ == 0 && declared.has_ratio()) ratio_ = double{declared.width} / declared.height;
  if (declared.is_auto || style().box_sizing() == css::BoxSizing::kContentBox)
    ratio_frame_ = frame_;
}

LayoutUnit Sizer::ToBorderBox(LayoutUnit size, LayoutUnit frame) const {
  return style().box_sizing() == css::BoxSizing::kBorderBox ? Max(size, frame) : size + frame;
}

LayoutUnit Sizer::WidthFromHeight(LayoutUnit height) const {
  const LayoutUnit width = LayoutUnit::Truncate((height - ratio_frame_.height).px() * ratio_);
  return Max(frame_.width, width + ratio_frame_.width);
}

LayoutUnit Sizer::HeightFromWidth(LayoutUnit width) const {
  const LayoutUnit height = LayoutUnit::Truncate((width - ratio_frame_.width).px() / ratio_);
  return Max(frame_.height, height + ratio_frame_.height);
}

std::optional<LayoutUnit> Sizer::WidthOf(const css::Length& length, LayoutUnit available) const {
  if (const std::optional size = ResolveIfDefinite(length, containing_block_.width)) {
    return ToBorderBox(*size, frame_.width);
  }
  switch (length.kind) {
    case Kind::kMinContent:
      return AutomaticWidth(0, AutoWidth::kFitContent);
    case Kind::kMaxContent:
      return AutomaticWidth(LayoutUnit::Max(), AutoWidth::kFitContent);
    case Kind::kFitContent:
      return AutomaticWidth(available, AutoWidth::kFitContent);
    case Kind::kStretch:
      if (containing_block_.width == kIndefinite) return std::nullopt;
      return Max(frame_.width, available - margin_.horizontal());
    default:
      return std::nullopt;
  }
}

std::optional<LayoutUnit> Sizer::HeightOf(const css::Length& length) const {
  if (const std::optional size = ResolveIfDefinite(length, containing_block_.height)) {
    return ToBorderBox(*size, frame_.height);
  }
  if (length.kind != Kind::kStretch || containing_block_.height == kIndefinite) return std::nullopt;
  return Max(frame_.height, containing_block_.height - margin_.vertical());
}

LayoutUnit Sizer::MinWidth(LayoutUnit available) const {
  const LayoutUnit min = WidthOf(style().min_width(), available).value_or(frame_.width);
  // A table is never narrower than its cells need.
  return box_->kind == BoxKind::kTable ? Max(min, ContentWidths(*box_).min + frame_.width) : min;
}

LayoutUnit Sizer::MaxWidth(LayoutUnit available) const {
  return WidthOf(style().max_width(), available).value_or(LayoutUnit::Max());
}

LayoutUnit Sizer::ClampHeight(LayoutUnit height) const {
  return Clamp(height, HeightOf(style().min_height()).value_or(frame_.height),
               HeightOf(style().max_height()).value_or(LayoutUnit::Max()));
}

LayoutUnit Sizer::AutomaticWidth(LayoutUnit available, AutoWidth auto_width,
                                 LayoutUnit height) const {
  // Stretching a picture, or any flex item, overrides its ratio.
  const bool keeps_ratio =
      ratio_ > 0 && (auto_width != AutoWidth::kStretch ||
                     (box_->kind != BoxKind::kReplaced &&
                      (box_->parent->kind != BoxKind::kFlex || box_->is_out_of_flow)));
  if (keeps_ratio) {
    const std::optional own = HeightOf(style().height());
    if (height == kIndefinite && own) height = ClampHeight(*own);
    if (height != kIndefinite) {
      const bool keeps_content = style().min_width().is_auto() &&
                                 box_->kind != BoxKind::kReplaced && !box_->is_scroll_container();
      return Max(WidthFromHeight(height),
                 keeps_content ? ContentWidths(*box_).min + frame_.width : 0);
    }
  }
  const LayoutUnit room = Max(frame_.width, available - margin_.horizontal());
  LayoutUnit width = room;
  if (auto_width == AutoWidth::kFitContent && box_->kind == BoxKind::kReplaced) {
    width = NaturalWidth(*this, containing_block_.width == kIndefinite ? frame_.width : room);
  } else if (auto_width == AutoWidth::kFitContent) {
    width = (ContentWidths(*box_) + frame_.width).FitTo(room);
  }
  if (!keeps_ratio) return width;
  // The limits of the height reach the width through the ratio.
  const std::optional min = HeightOf(style().min_height());
  const std::optional max = HeightOf(style().max_height());
  return Clamp(width, min ? WidthFromHeight(*min) : frame_.width,
               max ? WidthFromHeight(*max) : LayoutUnit::Max());
}

LayoutUnit Sizer::Width(LayoutUnit available, AutoWidth auto_width, LayoutUnit height) const {
  const std::optional specified = WidthOf(style().width(), available);
  return Clamp(specified ? *specified : AutomaticWidth(available, auto_width, height),
               MinWidth(available), MaxWidth(available));
}

bool Sizer::IsCompressible() const {
  if (box_->kind == BoxKind::kReplaced && style().max_width().has_percent()) return true;
  return style().width().has_percent() &&
         (box_->kind == BoxKind::kReplaced || (box_->rare && box_->rare->natural_width));
}

IntrinsicWidths Sizer::Contribution() const {
  const LayoutUnit max = Width(LayoutUnit::Max(), AutoWidth::kFitContent);
  const LayoutUnit min = IsCompressible() ? MinWidth(0) : Width(0, AutoWidth::kFitContent);
  return IntrinsicWidths{min, max} + margin_.horizontal();
}

std::optional<LayoutUnit> Sizer::HeightLimit(const css::Length& length, LayoutUnit width) const {
  return IsContentKeyword(length) ? Measure(width).auto_height : HeightOf(length);
}

Constraints Sizer::Limits(LayoutUnit width) const {
  return {.width = width,
          .min_height = HeightLimit(style().min_height(), width).value_or(frame_.height),
          .max_height = HeightLimit(style().max_height(), width).value_or(LayoutUnit::Max()),
          .padding = padding_};
}

Constraints Sizer::Constrain(LayoutUnit width) const {
  Constraints constraints = Limits(width);
  if (const std::optional height = HeightOf(style().height())) {
    return Constrain(width, constraints.HeightFor(*height));
  }
  if (box_->is_anonymous()) constraints.percent_height = containing_block_.height;
  if (CurrentPass().in_quirks_mode) ApplyQuirks(constraints);
  ApplyRatio(constraints);
  return constraints;
}

Constraints Sizer::Constrain(LayoutUnit width, LayoutUnit height, bool is_definite) const {
  height = Max(height, frame_.height);
  return {.width = width,
          .height = height,
          .percent_height = is_definite ? height - frame_.height : kIndefinite,
          .padding = padding_};
}

// The ratio gives a least height, which the content may exceed unless it is told not to.
void Sizer::ApplyRatio(Constraints& constraints) const {
  if (ratio_ == 0) return;
  const LayoutUnit height = constraints.HeightFor(HeightFromWidth(constraints.width));
  if (box_->kind == BoxKind::kReplaced || box_->is_scroll_container() ||
      !style().min_height().is_auto()) {
    constraints = Constrain(constraints.width, height);
  } else {
    constraints.min_height = height;
    constraints.percent_height = height - frame_.height;
  }
}

// The Quirks Mode standard: a percentage looks past blocks of automatic height, and the root and
// the body fill the viewport.
void Sizer::ApplyQuirks(Constraints& constraints) const {
  if (box_->kind != BoxKind::kBlock || box_->is_out_of_flow) return;
  constraints.percent_height = containing_block_.height;
  const bool fills = box_->role == Role::kRoot || box_->role == Role::kBody;
  if (!fills || containing_block_.height == kIndefinite || box_->is_floating) return;
  constraints.min_height = constraints.HeightFor(containing_block_.height - margin_.vertical());
  constraints.percent_height = constraints.min_height - frame_.height;
}

const Box::Measurement& Sizer::Measure(LayoutUnit width) const {
  Box::Measurement& kept = box_->measurement;
  if (kept.width == width && kept.padding == padding_) return kept;
  Pass& pass = CurrentPass();
  if (kept.pass == pass.number) {
    auto& earlier = pass.earlier_measurements;
    earlier[{box_, kept.width.raw()}] = kept;
    const auto found = earlier.find({box_, width.raw()});
    if (found != earlier.end() && found->second.padding == padding_) return kept = found->second;
  }
  Constraints constraints{.width = width, .min_height = frame_.height, .padding = padding_};
  ApplyRatio(constraints);
  LayOut(*box_, constraints);
  return kept = {width, padding_, box_->rect.height, box_->outcome.first_baseline, pass.number};
}

LayoutUnit Sizer::Height(LayoutUnit width) const {
  const std::optional specified = HeightOf(style().height());
  if (specified && box_->kind != BoxKind::kTable) return Limits(width).HeightFor(*specified);
  return Limits(width).HeightFor(Max(specified.value_or(0), Measure(width).auto_height));
}

bool Sizer::UsesContainingHeight() const {
  const auto uses = [](const css::Length& length) {
    return length.has_percent() || length.kind == Kind::kStretch;
  };
  if (uses(style().height()) || uses(style().min_height()) || uses(style().max_height()))
    return true;
  if (box_->is_positioned && (uses(style().top()) || uses(style().bottom()))) return true;
  return box_->is_anonymous() || CurrentPass().in_quirks_mode;
}

Size IntrinsicContainingBlock(Box& box) {
  if (!box.style->height().is_fixed()) return {kIndefinite, kIndefinite};
  const Sizer sizer(box, {kIndefinite, kIndefinite});
  return {kIndefinite, sizer.ClampHeight(sizer.HeightOf(box.style->height()).value_or(0)) -
                           sizer.frame().height};
}

}  // namespace layout
