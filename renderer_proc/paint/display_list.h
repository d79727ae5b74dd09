#pragma once

#include <vector>

#include "renderer_proc/paint/layer_tree.h"

namespace paint {

// What paint records: display items, back to front.
class DisplayList {
 public:
  struct Entry {
    DisplayItem item;
    Placement placement;
  };

  // Applies to the items that follow.
  void set_placement(const Placement& placement) { placement_ = placement; }
  const Placement& placement() const { return placement_; }

  void Reserve(size_t items) { entries_.reserve(items); }
  void Add(DisplayItem item) { entries_.push_back({std::move(item), placement_}); }
  void Fill(const RoundedRect& shape, Color color) {
    if (!color.is_transparent() && !shape.rect.empty()) Add(FillRect{shape, color});
  }
  void Fill(const Rect& rect, Color color) { Fill(RoundedRect{rect}, color); }
  // Fills what is in `outer` and not in `inner`.
  void FillRing(const RoundedRect& outer, const RoundedRect& inner, Color color, Path clip = {}) {
    Path ring(outer);
    if (!inner.rect.empty()) ring.Add(inner);
    Add(DrawPath{
        .path = std::move(ring), .brush = color, .is_even_odd = true, .clip = std::move(clip)});
  }

  size_t size() const { return entries_.size(); }
  std::vector<Entry> TakeEntries() && { return std::move(entries_); }

 private:
  Placement placement_;
  std::vector<Entry> entries_;
};

}  // namespace paint
