#pragma once

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "renderer_proc/layout/box.h"

namespace layout {

// The scroll positions of one document.
class Scrollers {
 public:
  // Gives the box a Scroller, or takes it away, as its overflow now says.
  void Sync(Box& box);
  // The element gets the offset back with its next box, unless it leaves the document first.
  void Release(Box& box);
  void WillRemove(const dom::Node& root);

  Box* Find(int id) const;
  // Returns whether it moved.
  bool Set(Box& box, Point offset);
  // After a layout, which may have left less to scroll.
  void ClampAll();
  bool has_moved() const { return !moved_.empty(); }
  std::vector<int> TakeMoved();

 private:
  absl::node_hash_map<int, Scroller> all_;
  // The ids of those that are not at their origin.
  std::vector<int> displaced_;
  std::vector<int> moved_;
  absl::flat_hash_map<const dom::Element*, Point> saved_;
  int next_id_ = 1;
};

}  // namespace layout
