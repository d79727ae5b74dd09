#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "renderer_proc/layout/box.h"
#include "renderer_proc/text/font.h"

namespace layout {

// One thing to put on a line. The tree of inline boxes is flattened into a list of these.
struct InlineItem {
  enum class Kind : uint8_t {
    kText,
    kTab,
    kForcedBreak,
    // The start and the end of an inline box.
    kOpen,
    kClose,
    // An inline-block or an image.
    kAtomic,
    kBullet,
    kFloat,
    kPositioned,
    // A block inside an inline box, which has a line to itself.
    kBlock,
  };

  Kind kind = Kind::kText;
  // Odd for right to left.
  uint8_t bidi_level = 0;
  // Its part of the paragraph's text. An atomic inline has one stand-in character.
  uint32_t begin = 0;
  uint32_t end = 0;
  // Of anything but text, with its margins. Set before each breaking of the lines.
  LayoutUnit width;
  Box* box = nullptr;
};

// The inline content of one block container.
struct Paragraph {
  // Whether all but `fragments` is up to date. None of that depends on the width.
  bool is_prepared = false;
  // After white space has collapsed and `text-transform` has been applied.
  std::string text;
  std::vector<InlineItem> items;
  // For each byte of the text.
  std::vector<text::Advance> advances;
  std::vector<bool> breaks;
  bool has_bidi = false;

  std::vector<Fragment> fragments;
  // Of the last line, before the content is aligned.
  LayoutUnit bottom;

  // The sum of the advances of a range of the text.
  double WidthOf(uint32_t begin, uint32_t end) const;
};

// Collects, shapes and finds the places to break, if that has not been done.
Paragraph& PreparedParagraph(Box& container);

// Applies `text-transform`. `before` is the text that comes before it.
std::string TransformText(std::string_view source, const css::ComputedStyle& style,
                          std::string_view before);

bool CollapsesSpaces(const css::ComputedStyle& style);
bool Wraps(const css::ComputedStyle& style);

}  // namespace layout
