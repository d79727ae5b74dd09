#pragma once

#include <optional>

#include "renderer_proc/layout/box.h"

namespace layout {

// A keyword gives 0, and so does a percentage of an indefinite basis.
LayoutUnit Resolve(const css::Length& length, LayoutUnit basis);
// Those give nothing.
std::optional<LayoutUnit> ResolveIfDefinite(const css::Length& length, LayoutUnit basis);

Edges MarginOf(const css::ComputedStyle& style, LayoutUnit basis);
Edges PaddingOf(const css::ComputedStyle& style, LayoutUnit basis);

// What `width: auto` means.
enum class AutoWidth { kStretch, kFitContent };

// CSS Sizing: turns a box's `width`, `height`, their limits and `aspect-ratio` into pixels, against
// one containing block. Sizes are those of the border box; `available` includes the margins.
class Sizer {
 public:
  // Either side of the containing block may be indefinite.
  Sizer(Box& box, Size containing_block);

  Box& box() const { return *box_; }
  const css::ComputedStyle& style() const { return *box_->style; }
  // Auto margins are 0.
  const Edges& margin() const { return margin_; }
  // Border and padding together.
  const Size& frame() const { return frame_; }

  // Nothing for `auto` and `none`, and for what cannot be resolved.
  std::optional<LayoutUnit> WidthOf(const css::Length& length, LayoutUnit available) const;
  std::optional<LayoutUnit> HeightOf(const css::Length& length) const;

  LayoutUnit MinWidth(LayoutUnit available) const;
  LayoutUnit MaxWidth(LayoutUnit available) const;
  LayoutUnit ClampHeight(LayoutUnit height) const;

  // The used width. `height` is for a box whose parent has settled that first.
  LayoutUnit Width(LayoutUnit available, AutoWidth auto_width,
                   LayoutUnit height = kIndefinite) const;
  // The same as if `width` were `auto`, and before its limits.
  LayoutUnit AutomaticWidth(LayoutUnit available, AutoWidth auto_width,
                            LayoutUnit height = kIndefinite) const;
  // What the box, with its margins, adds to its parent's intrinsic widths.
  IntrinsicWidths Contribution() const;
  // Whether a percentage width lets it shrink below its natural width, as an image's does.
  bool IsCompressible() const;

  // With only `min-height` and `max-height`.
  Constraints Limits(LayoutUnit width) const;
  // For a box whose own style decides its height.
  Constraints Constrain(LayoutUnit width) const;
  // For one whose parent does. Its children's percentages resolve only against a definite height.
  Constraints Constrain(LayoutUnit width, LayoutUnit height, bool is_definite = true) const;

  // The height and baseline that the content gives at this width, whatever `height` says. This may
  // lay the box out, so the caller must end with a LayOut of its own.
  const Box::Measurement& Measure(LayoutUnit width) const;
  // The height that it has unless it is stretched. This may measure it.
  LayoutUnit Height(LayoutUnit width) const;

  // Width over height, or 0.
  double ratio() const { return ratio_; }
  LayoutUnit WidthFromHeight(LayoutUnit height) const;
  LayoutUnit HeightFromWidth(LayoutUnit width) const;

  // Whether the containing block's height matters to this box.
  bool UsesContainingHeight() const;

 private:
  LayoutUnit ToBorderBox(LayoutUnit size, LayoutUnit frame) const;
  std::optional<LayoutUnit> HeightLimit(const css::Length& length, LayoutUnit width) const;
  void ApplyRatio(Constraints& constraints) const;
  void ApplyQuirks(Constraints& constraints) const;

  Box* box_;
  Size containing_block_;
  Edges margin_;
  Edges padding_;
  Size frame_;
  double ratio_ = 0;
  // What the ratio leaves out: the frame, or nothing.
  Size ratio_frame_;
};

// The containing block of a box's children, while its intrinsic widths are being found.
Size IntrinsicContainingBlock(Box& box);

}  // namespace layout
