#pragma once

#include <cstddef>
#include <optional>

#include "renderer_proc/layout/box.h"

// Between offsets in the text that a text field or a text area shows, in bytes, and places in the
// control's own coordinates, with its scrolling counted.
namespace layout {

// The rectangle has no width.
std::optional<Rect> CaretRect(const Box& control, size_t offset);

// The box that scrolls the control's text, and the offset at which it shows the caret.
struct CaretScroll {
  Box* scroller = nullptr;
  Point offset;
};
CaretScroll ScrollToCaret(Box& control, size_t offset);

}  // namespace layout
