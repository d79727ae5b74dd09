#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/time.h"
#include "renderer_proc/paint/projection.h"

namespace compositor {

struct ScrollDelta {
  paint::ScrollerId scroller = 0;
  paint::Point delta;
};

// A committed layer tree, and what the compositor has changed since: scroll offsets, and the time
// of its animations.
class Scene {
 public:
  Scene(uint64_t main_frame, std::shared_ptr<const paint::LayerTree> tree, base::TimePoint time);

  uint64_t main_frame() const { return main_frame_; }
  const paint::LayerTree& tree() const { return *tree_; }
  const std::shared_ptr<const paint::LayerTree>& shared_tree() const { return tree_; }

  void AdvanceTo(base::TimePoint time);
  // Whether a later time could look different.
  bool is_animating() const { return time_ < animations_end_; }

  void ScrollBy(const ScrollDelta& scroll);

  // Whether it has scrolled or animated since this was last asked, or is new.
  bool TakeMoved() { return std::exchange(moved_, false); }

  // What a wheel at this point of the viewport is over. Null if there is nothing.
  const paint::WheelRegion* FindWheelRegion(paint::Point point) const;
  // The innermost scroller around `space` that can move this way, and how far it can.
  std::optional<ScrollDelta> FindScroll(uint32_t space, paint::Point delta) const;

  const paint::Projection& projection() const { return projection_; }
  float Opacity(uint32_t group) const;
  // How many pixels of a tile stand for one of this space, so that it is sharp when enlarged.
  float RasterScale(uint32_t space) const { return raster_scales_[space]; }
  // Whether a transform may put the space's pixels between the screen's. Scrolling never does.
  bool IsTransformed(uint32_t space) const { return is_transformed_[space]; }

 private:
  paint::Matrix TransformAt(const paint::Space& space, base::TimePoint time) const;
  void ChooseRasterScales();
  void Place();
  paint::Point ClampedDelta(uint32_t space, paint::Point delta) const;

  uint64_t main_frame_;
  std::shared_ptr<const paint::LayerTree> tree_;
  base::TimePoint time_;
  base::TimePoint animations_end_;
  bool moved_ = false;
  absl::flat_hash_map<paint::ScrollerId, uint32_t> scroller_spaces_;

  // These go with the tree's spaces.
  std::vector<paint::Point> scroll_offsets_;
  std::vector<float> raster_scales_;
  std::vector<bool> is_transformed_;
  paint::Projection projection_;
};

}  // namespace compositor
