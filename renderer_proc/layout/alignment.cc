#include "renderer_proc/layout/alignment.h"

namespace layout {

using css::Align;

Align AlignSelfOf(const css::ComputedStyle& item, const css::ComputedStyle& parent) {
  return item.align_self() == Align::kAuto ? parent.align_items() : item.align_self();
}

Align JustifySelfOf(const css::ComputedStyle& item, const css::ComputedStyle& parent) {
  return item.justify_self() == Align::kAuto ? parent.justify_items() : item.justify_self();
}

Align FlowRelative(Align align, bool is_reversed, bool is_rtl) {
  const auto end_if = [](bool is_end) { return is_end ? Align::kEnd : Align::kStart; };
  switch (align) {
    case Align::kFlexStart:
      return Align::kStart;
    case Align::kFlexEnd:
      return Align::kEnd;
    case Align::kStart:
    case Align::kSelfStart:
      return end_if(is_reversed);
    case Align::kEnd:
    case Align::kSelfEnd:
      return end_if(!is_reversed);
    case Align::kLeft:
      return end_if(is_reversed != is_rtl);
    case Align::kRight:
      return end_if(is_reversed == is_rtl);
    default:
      return align;
  }
}

LayoutUnit AlignmentOffset(Align align, LayoutUnit free) {
  switch (FlowRelative(align, false, false)) {
    case Align::kEnd:
      return free;
    case Align::kCenter:
      return free / 2;
    case Align::kSpaceAround:
    case Align::kSpaceEvenly:
      return Max(free, 0) / 2;
    default:
      return {};
  }
}

Distribution Distribute(Align align, LayoutUnit free, size_t count) {
  if (free > 0 && count > 1) {
    const auto things = static_cast<double>(count);
    if (align == Align::kSpaceBetween) return {0, free.px() / (things - 1)};
    if (align == Align::kSpaceAround) return {free / (2 * count), free.px() / things};
    if (align == Align::kSpaceEvenly) return {free / (count + 1), free.px() / (things + 1)};
  }
  return {AlignmentOffset(align, free)};
}

bool FillAutoMargins(const css::Length& start_style, const css::Length& end_style, LayoutUnit free,
                     LayoutUnit& start, LayoutUnit& end) {
  free = Max(free, 0);
  if (start_style.is_auto()) {
    start = end_style.is_auto() ? free / 2 : free;
    free -= start;
  }
  if (end_style.is_auto()) end = free;
  return start_style.is_auto() || end_style.is_auto();
}

}  // namespace layout
