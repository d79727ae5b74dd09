#pragma once

#include <vector>

#include "absl/container/inlined_vector.h"
#include "renderer_proc/layout/block_flow.h"
#include "renderer_proc/layout/line_breaker.h"
#include "renderer_proc/layout/line_metrics.h"

namespace layout {

// Where `text-align` starts a line that leaves so much room.
LayoutUnit TextAlignOffset(const Box& container, LayoutUnit free);

// Turns each line that the breaker has found into fragments: orders and aligns its pieces, finds
// its height, and adds it to the flow.
class LineBuilder {
 public:
  LineBuilder(BlockFlow& flow, Paragraph& paragraph) : flow_(flow), paragraph_(paragraph) {}

  // Returns false for a line with nothing on it, which takes no height.
  bool Build(const Line& line, const Band& band, LayoutUnit top, LayoutUnit indent);
  // For a block that has been placed inside the inline boxes that are open.
  void AddBlock(Box& block);

 private:
  static constexpr int kRoot = -1;

  // The part of an item that is on this line.
  struct Piece : InlineItem {
    // The piece that opens the inline box that it is in.
    int parent = kRoot;
    // For such a piece: whether the box starts and ends on this line, and how far it reaches.
    bool starts = true;
    bool ends = false;
    LayoutUnit left;
    LayoutUnit right;
    LayoutUnit x;
    // Which of `groups_` it is aligned in, and its baseline below that group's.
    int group = 0;
    LayoutUnit shift;
    // With all that it holds.
    Extent extent;
    // From `position: relative` on the inline boxes around it.
    Point offset;
  };

  // Pieces that are aligned by their baselines: those of the line itself, or those inside a box
  // with `vertical-align: top` or `bottom`.
  struct Group {
    Extent extent;
    bool is_at_bottom = false;
    LayoutUnit baseline;
  };

  void CollectPieces(const Line& line);
  LayoutUnit WidthOfText(const Piece& piece, const Line& line) const;
  void TrimTrailingSpaces(const Line& line);
  bool HasContent() const;
  void Justify(LayoutUnit free);
  void PlaceHorizontally(const Line& line, const Band& band, LayoutUnit indent);
  Extent ExtentOfText(const Piece& piece) const;
  void AlignFromInside();
  LayoutUnit PlaceVertically(LayoutUnit top);
  void AddFragments(LayoutUnit top, LayoutUnit height);
  void AddFragment(const Piece& piece, LayoutUnit baseline);
  Rect InlineBoxRect(const Piece& piece, const Rect& text, Fragment& fragment) const;

  BlockFlow& flow_;
  Paragraph& paragraph_;
  // The inline boxes that go on from the last line, outermost first.
  absl::InlinedVector<Box*, 4> open_;
  absl::InlinedVector<Piece, 8> pieces_;
  absl::InlinedVector<Group, 2> groups_;
  float stretch_ = 0;
  bool stretches_letters_ = false;
};

}  // namespace layout
