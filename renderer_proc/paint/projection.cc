#include "renderer_proc/paint/projection.h"

#include <cmath>

namespace paint {
namespace {

bool IsMirrored(const Matrix& m) { return m.a * m.d < m.b * m.c; }

}  // namespace

Matrix ToParent(const Space& space, const Matrix& transform, Point scroll_offset) {
  const Point scrolled = {std::round(scroll_offset.x), std::round(scroll_offset.y)};
  return Translation(space.origin - scrolled) * transform;
}

Matrix ToParent(const Space& space) {
  return ToParent(space, space.transform, space.scroller ? space.scroller->offset : Point());
}

Projection::Projection(const LayerTree& tree)
    : Projection(tree, [&tree](uint32_t space) { return ToParent(tree.spaces[space]); }) {}

Projection::Projection(const LayerTree& tree, absl::FunctionRef<Matrix(uint32_t)> to_parent)
    : tree_(&tree), to_screen_(tree.spaces.size()), clip_bounds_(tree.clips.size(), tree.viewport) {
  for (uint32_t i = 1; i < to_screen_.size(); ++i) {
    to_screen_[i] = to_screen_[tree.spaces[i].parent] * to_parent(i);
    // Seen straight on, a back is a mirror image. It is shrunk to nothing, with all that is in it.
    const std::optional<uint32_t> front = tree.spaces[i].front;
    if (front && IsMirrored(to_screen_[i]) != IsMirrored(to_screen_[*front])) {
      to_screen_[i] = Scale(0, 0);
    }
  }
  for (uint32_t i = 1; i < clip_bounds_.size(); ++i) {
    const Clip& clip = tree.clips[i];
    clip_bounds_[i] =
        clip_bounds_[clip.parent].Intersect(Map(to_screen_[clip.space], clip.shape.rect));
  }
}

bool Projection::Contains(const RoundedRect& shape, uint32_t space, Point point) const {
  const std::optional<Matrix> from_screen = to_screen_[space].Inverse();
  return from_screen && shape.Contains(Map(*from_screen, point));
}

bool Projection::Hits(const RoundedRect& shape, const Placement& placement, Point point) const {
  if (!Contains(shape, placement.space, point)) return false;
  for (uint32_t i = placement.clip; i != 0; i = tree_->clips[i].parent) {
    if (!Contains(tree_->clips[i].shape, tree_->clips[i].space, point)) return false;
  }
  return true;
}

}  // namespace paint
