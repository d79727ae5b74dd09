#pragma once

#include "renderer_proc/layout/box.h"

// CSS Flexible Box Layout.
namespace layout {

void LayOutFlex(Box& box);
IntrinsicWidths FlexContentWidths(Box& box);

// Which way a flex container's main and cross axes run.
struct FlexAxes {
  explicit FlexAxes(const Box& container);

  // Whether the axis starts at the right or at the bottom.
  bool flips_main() const { return is_reversed != (is_rtl && !is_column); }
  bool flips_cross() const { return is_wrap_reversed != (is_rtl && is_column); }

  // As seen from the start of the axis.
  css::Align MainAlignment(css::Align align) const;
  css::Align CrossAlignment(css::Align align) const;

  LayoutUnit Main(Size size) const { return is_column ? size.height : size.width; }
  LayoutUnit Cross(Size size) const { return is_column ? size.width : size.height; }

  bool is_column;
  bool is_reversed;
  bool wraps;
  bool is_wrap_reversed;
  bool is_rtl;
};

}  // namespace layout
