#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "renderer_proc/layout/geometry.h"

namespace css {
class ComputedStyle;
}
namespace text {
class Font;
struct GlyphRun;
}  // namespace text

namespace layout {

struct Box;

constexpr uint32_t kNoFragment = UINT32_MAX;
constexpr std::string_view kEllipsis = "…";

// The part of a box that lies on one line.
struct Fragment {
  enum class Kind : uint8_t {
    // `rect` reaches from the font's ascent to its descent.
    kText,
    // A piece of an inline box, before the fragments that it holds. `rect` is its border box.
    kInlineBox,
    // A box with a rectangle of its own, which `rect` repeats: an atomic inline, a float, or a
    // block inside an inline box.
    kBox,
    // `rect` is the shape, and the style's `list-style-type` says which.
    kBullet,
    // These draw nothing: a <br>, and the part of an inline box that is around a block.
    kUnpainted,
  };

  Kind kind = Kind::kText;
  // Whether an inline box has its left and right border and padding on this piece.
  bool has_left_edge = false;
  bool has_right_edge = false;
  bool is_rtl = false;
  // It ends with preserved spaces that may overflow the line.
  bool hangs = false;
  // Justification stretches each character, and not each space.
  bool stretches_letters = false;
  // The glyphs are cut short and end with an ellipsis. `rect` is still that of the whole text.
  bool has_ellipsis = false;
  // An ellipsis hides it. Script still sees its rectangle.
  bool is_hidden = false;

  // The next fragment of the same box.
  uint32_t next = kNoFragment;
  Box* box = nullptr;
  // Relative to the border box of the box that has the lines.
  Rect rect;
  LayoutUnit baseline;

  // Text: a range of the paragraph's text, and what justification adds to each space.
  uint32_t begin = 0;
  uint32_t end = 0;
  float stretch = 0;
  // Made when it is first drawn.
  mutable std::shared_ptr<const text::GlyphRun> glyphs;
};

// For a text fragment of `container`. The glyphs' origin is (rect.x, baseline).
const std::shared_ptr<const text::GlyphRun>& GlyphsOf(const Box& container,
                                                      const Fragment& fragment);
std::string_view TextOf(const Box& container, const Fragment& fragment);

const text::Font& FontOf(const css::ComputedStyle& style);

}  // namespace layout
