#pragma once

#include "renderer_proc/layout/box.h"
#include "renderer_proc/layout/box_layout.h"
#include "renderer_proc/layout/floats.h"
#include "renderer_proc/layout/sizer.h"

namespace layout {

// What `width: auto` means for a block-level box in normal flow.
AutoWidth AutoWidthInFlow(const Box& box);

// CSS 2, "normal flow": stacks blocks and lines down one block container, collapses their margins
// and keeps them clear of floats. Coordinates are the container's own.
class BlockFlow {
 public:
  BlockFlow(Box& box, const SharedFloats& shared);

  Box& box() const { return box_; }
  // The content box, as yet without a height.
  const Rect& content() const { return content_; }
  Size containing_block() const { return {content_.width, box_.constraints.percent_height}; }

  // Where a line would start, after the margins that are pending.
  LayoutUnit NextTop() const { return at_top_ ? y_ : y_ + margins_.Sum(); }
  bool HasFloats() const { return floats_.size() > floats_before_; }
  Band BandAt(LayoutUnit top, LayoutUnit height) const;

  void PlaceBlock(Box& child);
  void AddLine(LayoutUnit bottom, LayoutUnit baseline);
  // For a float or an atomic inline, which its position does not affect.
  void LayOutShrinkToFit(Box& child);
  void PlaceFloat(Box& child, LayoutUnit top);
  // Goes on from below the floats of that side.
  void Clear(css::Clear side);
  // Leaves this much room, as for a fieldset's legend.
  void Skip(LayoutUnit height) { y_ += height; }

  // Sets the container's height and the rest of its outcome.
  void Finish(LayoutUnit least_content_bottom);

 private:
  // Where a block goes, given the margins at its top.
  struct Top {
    LayoutUnit y;
    bool has_clearance = false;
  };
  Top LayOutBlockChild(Box& child);
  // `cleared` is the bottom of the floats that it clears.
  Top TopFor(const Box& child, LayoutUnit cleared = -LayoutUnit::Max()) const;
  LayoutUnit ClearedBy(const Box& child) const;
  void AddMargins(MarginStrut& margins, MarginStrut inner, LayoutUnit own, bool is_quirky) const;
  void AddTopMargins(MarginStrut& margins, const Box& child) const;
  Top LayOutSharingFloats(const Sizer& sizer, LayoutUnit& x);
  Top LayOutAvoidingFloats(const Sizer& sizer, LayoutUnit& x);
  LayoutUnit AlignInBand(Box& child, LayoutUnit width, const Band& band) const;
  void CollapseMargins(const Box& child, Top top);
  void EndTopMargins();
  Sizer SizerFor(Box& child);

  Box& box_;
  Floats& floats_;
  const Point origin_;
  const size_t floats_before_;
  const bool in_quirks_mode_ = CurrentPass().in_quirks_mode;
  Rect content_;
  // The bottom of what has been placed, and the margins that follow it.
  LayoutUnit y_;
  MarginStrut margins_;
  // Nothing yet parts those margins from the container's own top margin.
  bool at_top_;
  // Quirks mode: it is a body or a table cell, and nothing solid has come yet.
  bool drops_quirky_margins_;
  // The children have the room that they had last time.
  bool has_same_space_;
};

}  // namespace layout
