#include "renderer_proc/css/cascade/cascade.h"

namespace css {
namespace {

using enum Display;

// CSS Display, "automatic box type transformations".
Display Blockified(Display display) {
  if (display == kInlineFlex) return kFlex;
  if (display == kInlineGrid) return kGrid;
  if (display == kInlineTable) return kTable;
  const bool is_table_part = display >= kTableRowGroup && display <= kTableCaption;
  return display == kInline || display == kInlineBlock || is_table_part ? kBlock : display;
}

// A box cannot scroll along one axis and spill along the other.
void AdjustOverflow(ComputedStyle& style) {
  const auto scrolls = [](Overflow value) {
    return value != Overflow::kVisible && value != Overflow::kClip;
  };
  if (!scrolls(style.overflow_x()) && !scrolls(style.overflow_y())) return;
  if (style.overflow_x() == Overflow::kVisible) style.set_overflow_x(Overflow::kAuto);
  if (style.overflow_y() == Overflow::kVisible) style.set_overflow_y(Overflow::kAuto);
}

// A decoration is not inherited, but is drawn on all the text in the flow of its element.
void PropagateTextDecorations(ComputedStyle& style) {
  const bool is_atomic = style.is_inline_level() && style.display() != kInline;
  if (is_atomic || style.is_out_of_flow() || style.floating() != Float::kNone) {
    style.set_text_decorations({});
  }
  if (!style.text_decoration_line().any()) return;
  const AppliedTextDecoration own{style.text_decoration_line(), style.text_decoration_style(),
                                  style.Resolve(style.text_decoration_color()),
                                  style.text_decoration_thickness()};
  std::vector all(style.text_decorations().begin(), style.text_decorations().end());
  std::erase(all, own);
  all.push_back(own);
  style.set_text_decorations(List<AppliedTextDecoration>(std::move(all)));
}

}  // namespace

void AdjustDisplay(const CascadeInput& input, ComputedStyle& style) {
  // Pages still write -webkit-box, but nearly always to make -webkit-line-clamp work.
  if (style.display() == kWebkitBox) {
    style.set_display(style.box_orient() == BoxOrient::kVertical ? kFlowRoot : kFlex);
  }
  style.set_was_inline_level(style.is_inline_level());
  if (style.is_out_of_flow()) style.set_floating(Float::kNone);
  const Display container = Blockified(input.parent_display);
  if (input.is_root || style.is_out_of_flow() || style.floating() != Float::kNone ||
      container == kFlex || container == kGrid) {
    style.set_display(Blockified(style.display()));
  }
  if (input.is_root && style.display() == kContents) style.set_display(kBlock);
}

void AdjustStyle(const CascadeInput& input, ComputedStyle& style) {
  AdjustDisplay(input, style);
  AdjustOverflow(style);
  PropagateTextDecorations(style);
  // <center> centres a table, and not the text in its cells.
  if (Blockified(style.display()) == kTable && style.text_align() >= TextAlign::kWebkitLeft) {
    style.set_text_align(TextAlign::kStart);
  }
}

}  // namespace css
