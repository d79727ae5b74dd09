#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/layout/box.h"

namespace layout {

enum class GridAxis { kColumns, kRows };

// Tracks `start` up to, and without, `end`.
struct GridSpan {
  int start = 0;
  int end = 1;
  int size() const { return end - start; }
};

// The explicit grid along one axis, with `repeat(auto-fill)` written out. Line 0 is its first.
class ExplicitTracks {
 public:
  ExplicitTracks(const css::ComputedStyle& grid, GridAxis axis, int repetitions);

  int size() const { return size_; }
  int repetitions() const { return repetitions_; }
  // Of any track, implicit ones too.
  const css::TrackSize& SizeOfTrack(int track) const;
  // Whether the track vanishes when it is empty.
  bool IsAutoFit(int track) const;

  // Nothing for `auto` and for a span.
  std::optional<int> Line(const css::GridLine& line, bool is_start) const;
  // Where an item goes. If it is to be placed automatically, only the span's size counts.
  struct Position {
    GridSpan span;
    bool is_definite = false;
  };
  Position PositionOf(const css::ComputedStyle& item) const;

 private:
  int NamedLine(const std::string& name, int nth, int from) const;

  GridAxis axis_;
  int repetitions_;
  const css::GridTemplate& template_;
  const css::List<css::TrackSize>& implicit_;
  // Indices into the template.
  std::vector<size_t> tracks_;
  int size_ = 0;
  // In order.
  absl::flat_hash_map<std::string, std::vector<int>> named_lines_;
};

// How many times `repeat(auto-fill)` fits in `space`, or with `must_fill` covers it.
int AutoRepetitions(const css::GridTemplate& tracks, LayoutUnit space, LayoutUnit gap,
                    bool must_fill);

struct GridItem {
  Box* box = nullptr;
  GridSpan columns;
  GridSpan rows;
};

// The "grid item placement algorithm". Lines are counted from the implicit grid's first.
struct GridPlacement {
  GridPlacement(const Box& grid, const ExplicitTracks& columns, const ExplicitTracks& rows);

  std::vector<GridItem> items;
  // The whole grid, in lines of the explicit one.
  GridSpan columns;
  GridSpan rows;
};

}  // namespace layout
