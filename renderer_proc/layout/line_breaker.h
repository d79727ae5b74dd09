#pragma once

#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "renderer_proc/layout/paragraph.h"

namespace layout {

// A place in a paragraph: before this item, or within it if it is text.
struct Cursor {
  uint32_t item = 0;
  uint32_t offset = 0;
};

struct Line {
  Cursor begin;
  Cursor end;
  // With the indent, and without the spaces that hang at its end.
  LayoutUnit width;
  // It ends the paragraph, or a <br> or a block ends it.
  bool is_last = false;
};

// Fills one line greedily: it ends at the last place to break that fits.
class LineBreaker {
 public:
  // Told of each float that is reached, and of how much of the line is taken by then. Returns the
  // width that is now available.
  using FloatHandler = absl::FunctionRef<LayoutUnit(uint32_t item, LayoutUnit taken)>;

  struct Options {
    LayoutUnit available;
    LayoutUnit indent;
    // `overflow-wrap: break-word` does not count towards the min-content width.
    bool is_min_content = false;
  };

  LineBreaker(Paragraph& paragraph, Cursor begin, const Options& options)
      : paragraph_(paragraph), begin_(begin), options_(options), x_(options.indent) {}

  Line Break(FloatHandler on_float);

 private:
  bool Fits(LayoutUnit width) const { return width <= options_.available + LayoutUnit::Epsilon(); }
  bool BreaksAnywhere(const css::ComputedStyle& style) const;
  LayoutUnit TrimmableBefore(Cursor end) const;
  // These return true once the line is full, and `best_` is then its end.
  bool Offer(Cursor end, LayoutUnit width);
  bool AddText(uint32_t index, uint32_t begin);
  void AddTab(InlineItem& item);
  Line EndAt(uint32_t item);

  Paragraph& paragraph_;
  const Cursor begin_;
  Options options_;
  LayoutUnit x_;
  // How much of `x_` is spaces that would hang, and whether `white-space` preserves them.
  LayoutUnit trailing_;
  bool trailing_is_preserved_ = false;
  std::optional<Line> best_;
  // Where to cut a word that has no place to break.
  std::optional<Line> emergency_;
};

// Whether spaces at the end of a line may overflow it, or vanish.
bool HangsSpaces(const css::ComputedStyle& style);

// A full-width bracket that lost its blank half to the punctuation before it gets that back when it
// starts a line. Returns how much wider the character at `offset` then is.
double UntrimmedAtLineStart(const Paragraph& paragraph, const InlineItem& item, uint32_t offset);

}  // namespace layout
