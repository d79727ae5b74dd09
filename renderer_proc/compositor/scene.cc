#include "renderer_proc/compositor/scene.h"

#include <cmath>
#include <ranges>

namespace compositor {
namespace {

using namespace std::chrono_literals;
using paint::Matrix;
using paint::Point;

constexpr double kMinRasterScale = 1.0 / 1024;
constexpr double kMaxRasterScale = 8;
// A rotation's scale is 1 but for rounding.
constexpr double kScaleTolerance = 0.01;
// An animation is sampled at this many moments, this far ahead at most, to see how much it
// enlarges.
constexpr int kScaleSamples = 4;
constexpr base::Duration kScaleHorizon = 2s;

// A whole number, or a half, a quarter and so on, so that a box whose size changes slowly is not
// rastered again in each frame.
double RasterScaleFor(double scale) {
  if (scale > 1) return std::min(std::ceil(scale - kScaleTolerance), kMaxRasterScale);
  return std::exp2(std::ceil(std::log2(scale > kMinRasterScale ? scale : kMinRasterScale)));
}

}  // namespace

Scene::Scene(uint64_t main_frame, std::shared_ptr<const paint::LayerTree> tree,
             base::TimePoint time)
    : main_frame_(main_frame), tree_(std::move(tree)), time_(time), projection_(*tree_) {
  const auto note = [this](const paint::Animation& animation) {
    if (animation) animations_end_ = std::max(animations_end_, animation->end());
  };
  for (const paint::Group& group : tree_->groups) note(group.animation);
  for (const paint::Space& space : tree_->spaces) {
    note(space.animation);
    if (space.scroller) scroller_spaces_[space.scroller->id] = scroll_offsets_.size();
    is_transformed_.push_back(!scroll_offsets_.empty() &&
                              (!space.scroller || is_transformed_[space.parent]));
    scroll_offsets_.push_back(space.scroller ? space.scroller->offset : Point());
  }
  ChooseRasterScales();
  Place();
}

void Scene::AdvanceTo(base::TimePoint time) {
  if (!is_animating() || time == time_) return;
  time_ = time;
  Place();
}

Matrix Scene::TransformAt(const paint::Space& space, base::TimePoint time) const {
  if (!space.animation) return space.transform;
  return space.animation->TransformAt(time, space.size.x, space.size.y);
}

void Scene::ChooseRasterScales() {
  std::vector<double> scales;
  for (const paint::Space& space : tree_->spaces) {
    double own = paint::LargestScale(space.transform);
    if (space.animation && space.animation->end() > time_) {
      // It may yet grow from nothing, later than the samples reach.
      own = std::max(own, 1.0);
      const base::Duration ahead = std::min(space.animation->end() - time_, kScaleHorizon);
      for (int i = 1; i <= kScaleSamples; ++i) {
        own = std::max(own,
                       paint::LargestScale(TransformAt(space, time_ + ahead * i / kScaleSamples)));
      }
    }
    scales.push_back(scales.empty() ? own : own * scales[space.parent]);
    raster_scales_.push_back(static_cast<float>(RasterScaleFor(scales.back())));
  }
}

void Scene::Place() {
  moved_ = true;
  projection_ = paint::Projection(*tree_, [this](uint32_t index) {
    const paint::Space& space = tree_->spaces[index];
    return paint::ToParent(space, TransformAt(space, time_), scroll_offsets_[index]);
  });
}

float Scene::Opacity(uint32_t group) const {
  const paint::Group& node = tree_->groups[group];
  return std::clamp(node.animation ? node.animation->OpacityAt(time_) : node.opacity, 0.0F, 1.0F);
}

Point Scene::ClampedDelta(uint32_t space, Point delta) const {
  const paint::Rect& range = tree_->spaces[space].scroller->range;
  const Point from = scroll_offsets_[space];
  const Point to = {std::clamp(from.x + delta.x, range.x, range.right()),
                    std::clamp(from.y + delta.y, range.y, range.bottom())};
  return to - from;
}

void Scene::ScrollBy(const ScrollDelta& scroll) {
  const auto found = scroller_spaces_.find(scroll.scroller);
  if (found == scroller_spaces_.end()) return;
  Point& offset = scroll_offsets_[found->second];
  offset = offset + ClampedDelta(found->second, scroll.delta);
  Place();
}

std::optional<ScrollDelta> Scene::FindScroll(uint32_t space, Point delta) const {
  // A fixed box is in no scroller, but a wheel over it scrolls the page.
  for (const uint32_t start : {space, tree_->page_space}) {
    for (uint32_t i = start; i != 0; i = tree_->spaces[i].parent) {
      const std::optional<paint::Scroller>& scroller = tree_->spaces[i].scroller;
      if (!scroller) continue;
      const Point possible = ClampedDelta(i, delta);
      if (possible != Point()) return ScrollDelta{scroller->id, possible};
      if (!scroller->chains) return std::nullopt;
    }
  }
  return std::nullopt;
}

const paint::WheelRegion* Scene::FindWheelRegion(Point point) const {
  for (const paint::WheelRegion& region : std::views::reverse(tree_->wheel_regions)) {
    if (projection_.Hits({region.rect}, region.placement, point)) return &region;
  }
  return nullptr;
}

}  // namespace compositor
