#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "renderer_proc/paint/layer_tree.h"

namespace paint {

// From a space to its parent, for this value of its transform and its scroll offset.
Matrix ToParent(const Space& space, const Matrix& transform, Point scroll_offset);
// The same, with the values that the main thread gave it.
Matrix ToParent(const Space& space);

// Where a tree's spaces and clips are on the screen. The tree must outlive it.
class Projection {
 public:
  explicit Projection(const LayerTree& tree);
  // For the compositor, whose scroll offsets and transforms may be newer than the tree's.
  Projection(const LayerTree& tree, absl::FunctionRef<Matrix(uint32_t space)> to_parent);

  const Matrix& ToScreen(uint32_t space) const { return to_screen_[space]; }
  // The part of the screen that a clip and its ancestors leave.
  const Rect& ClipBounds(uint32_t clip) const { return clip_bounds_[clip]; }

  // Whether a point of the screen is in the shape, and not clipped away.
  bool Hits(const RoundedRect& shape, const Placement& placement, Point point) const;

 private:
  bool Contains(const RoundedRect& shape, uint32_t space, Point point) const;

  const LayerTree* tree_;
  std::vector<Matrix> to_screen_;
  std::vector<Rect> clip_bounds_;
};

}  // namespace paint
