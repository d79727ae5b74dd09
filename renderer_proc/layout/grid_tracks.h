#pragma once

#include <span>
#include <vector>

#include "renderer_proc/layout/grid_placement.h"

namespace layout {

// What an item asks of the tracks that it spans, with its margins.
struct TrackDemand {
  GridSpan span;
  // The least that it can do with, which is 0 for a box that scrolls.
  LayoutUnit minimum;
  LayoutUnit min_content;
  LayoutUnit max_content;
};

// The columns or the rows of a grid, and CSS Grid's "track sizing algorithm".
class GridTracks {
 public:
  // `extent` is the whole grid, in lines of the explicit one. Percentages refer to `basis`.
  GridTracks(const ExplicitTracks& tracks, GridSpan extent, LayoutUnit basis, LayoutUnit gap);

  // `auto-fit`: drops the repeated tracks that no item is in.
  void CollapseEmpty(std::span<const GridItem> items, GridSpan GridItem::*axis);

  // Whether an item in these tracks has any say in their sizes.
  bool DependOnContent(GridSpan span, bool has_definite_space) const;
  // Whether an item in these tracks is kept from shrinking below its content.
  bool GiveAutomaticMinimum(GridSpan span) const;

  bool has_flex() const { return HasFlex({0, static_cast<int>(tracks_.size())}); }
  // Whether some track is a percentage of a size that was not known.
  bool has_unresolved() const { return has_unresolved_; }

  // Sets each track's least size and its limit from the items.
  void FitContent(std::span<const TrackDemand> demands);
  // Goes on from there to the final sizes. `space` may be indefinite. May be called again.
  void Fill(LayoutUnit space, bool stretches);
  LayoutUnit Total() const;

  // Where each track starts and ends, once `justify-content` or `align-content` has had its say.
  std::vector<std::pair<LayoutUnit, LayoutUnit>> Positions(css::Align align, LayoutUnit start,
                                                           LayoutUnit space) const;

 private:
  enum class Sizing { kFixed, kMinContent, kMaxContent, kAuto, kFlex };
  struct Track {
    Sizing min = Sizing::kFixed;
    Sizing max = Sizing::kFixed;
    double fr = 0;
    // The argument of fit-content().
    LayoutUnit cap = LayoutUnit::Max();
    LayoutUnit base;
    // Indefinite until an item sets it.
    LayoutUnit limit = kIndefinite;
    LayoutUnit size;
    LayoutUnit planned;
    bool is_open = false;
    bool is_auto_fit = false;
    bool is_collapsed = false;
  };
  // One pass of "increase sizes to accommodate spanning items".
  struct Growth {
    LayoutUnit TrackDemand::*demand;
    bool grows_limits;
    bool (*affects)(const Track&);
  };

  std::span<const Track> Of(GridSpan span) const;
  bool HasFlex(GridSpan span) const;
  LayoutUnit Gaps(GridSpan span) const;
  void FitSingle(const TrackDemand& demand);
  void FitSpanning(std::span<const TrackDemand> demands, bool is_flex);
  void Plan(const TrackDemand& demand, const Growth& growth, bool is_flex);
  double FindFrSize(GridSpan span, LayoutUnit space) const;
  void ExpandFlexible(LayoutUnit space);

  std::vector<Track> tracks_;
  LayoutUnit gap_;
  bool has_unresolved_ = false;
  // Those that span a flexible track.
  std::vector<TrackDemand> flex_demands_;
};

}  // namespace layout
