#include "renderer_proc/paint/layerize.h"

#include <ranges>

#include "renderer_proc/paint/filters.h"
#include "renderer_proc/paint/fingerprint.h"
#include "renderer_proc/paint/projection.h"

namespace paint {
namespace {

Rect BoundsOf(const std::vector<RasterState::Clip>& clips) {
  Rect bounds = Rect::Everything();
  for (const auto& [transform, shape] : clips)
    bounds = bounds.Intersect(Map(transform, shape.rect));
  return bounds;
}

class Layerizer {
 public:
  explicit Layerizer(LayerTree& tree) : tree_(tree) {
    for (const Space& space : tree.spaces) {
      const auto self = static_cast<uint32_t>(anchors_.size());
      anchors_.push_back(space.is_composited
                             ? Anchor{self}
                             : Anchor{anchors_[space.parent].space,
                                      anchors_[space.parent].transform * ToParent(space)});
    }
  }

  // Raster can fade a group only if all of it is in one layer.
  void CompositeGroupsThatSpanLayers(const std::vector<DisplayList::Entry>& entries) {
    std::vector<std::optional<Placement>> first_seen(tree_.groups.size());
    const Placement* previous = nullptr;
    for (const auto& [item, placement] : entries) {
      if (previous && *previous == placement) continue;
      previous = &placement;
      const Placement where = CompositedSpaceAndClip(placement);
      for (uint32_t i = placement.group; i != 0; i = tree_.groups[i].parent) {
        if (!first_seen[i]) first_seen[i] = where;
        if (*first_seen[i] != where) tree_.groups[i].is_composited = true;
      }
    }
    for (const Group& group : std::views::reverse(tree_.groups)) {
      if (group.is_composited) tree_.groups[group.parent].is_composited = true;
    }
  }

  void Add(DisplayList::Entry entry) {
    if (entry.placement != placement_) SwitchTo(entry.placement);
    const Rect bounds = Map(state_.transform, paint::BoundsOf(entry.item))
                            .Intersect(inner_clip_)
                            .Outset(filter_reach_)
                            .Intersect(outer_clip_);
    if (is_invisible_ || bounds.empty()) return;

    if (tree_.layers.empty() || tree_.layers.back().placement != layer_placement_) {
      tree_.layers.push_back({.placement = layer_placement_});
      layer_has_state_ = false;
    }
    Layer& layer = tree_.layers.back();
    if (!std::exchange(layer_has_state_, true)) layer.states.push_back(state_);
    const uint64_t fingerprint = Fingerprint::Of(FingerprintOf(entry.item), state_fingerprint_);
    layer.items.push_back({std::move(entry.item), static_cast<uint32_t>(layer.states.size() - 1),
                           bounds, fingerprint});
    layer.bounds = layer.bounds.Unite(bounds);
  }

 private:
  // The nearest composited space at or above some space, and the way there.
  struct Anchor {
    uint32_t space = 0;
    Matrix transform;
  };

  // Raster can apply a clip that moves together with the layer.
  bool IsRasterClip(uint32_t clip, uint32_t layer_space) const {
    return clip != 0 && anchors_[tree_.clips[clip].space].space == layer_space;
  }

  Placement CompositedSpaceAndClip(const Placement& placement) const {
    Placement composited = {anchors_[placement.space].space, placement.clip};
    while (IsRasterClip(composited.clip, composited.space)) {
      composited.clip = tree_.clips[composited.clip].parent;
    }
    return composited;
  }

  // The raster clips from `clip` up to `end`, which is left out.
  std::vector<RasterState::Clip> RasterClips(uint32_t clip, uint32_t end = 0) const {
    std::vector<RasterState::Clip> clips;
    for (; clip != end && IsRasterClip(clip, layer_placement_.space);
         clip = tree_.clips[clip].parent) {
      clips.push_back({anchors_[tree_.clips[clip].space].transform, tree_.clips[clip].shape});
    }
    return clips;
  }

  void SwitchTo(const Placement& placement) {
    placement_ = placement;
    layer_placement_ = CompositedSpaceAndClip(placement);
    layer_has_state_ = false;
    state_ = {.transform = anchors_[placement.space].transform};
    const std::optional<uint32_t> clip_after_blur = SwitchGroups(placement.group);
    state_.clips = RasterClips(placement.clip, clip_after_blur.value_or(0));
    inner_clip_ = BoundsOf(state_.clips);
    state_fingerprint_ = Fingerprint::Of(state_);
  }

  // Simplified: the GPU process has no filters, so raster applies them, to each layer apart.
  // Returns the clip around the innermost group that blurs, if one does.
  std::optional<uint32_t> SwitchGroups(uint32_t innermost) {
    std::optional<uint32_t> clip_after_blur;
    is_invisible_ = false;
    filter_reach_ = 0;
    outer_clip_ = Rect::Everything();
    for (uint32_t i = innermost; i != 0; i = tree_.groups[i].parent) {
      const Group& group = tree_.groups[i];
      is_invisible_ |= group.opacity == 0 && !group.is_composited;
      if (group.is_composited && layer_placement_.group == 0) layer_placement_.group = i;
      if (group.is_composited && group.filters.empty()) continue;
      state_.groups.push_back({i, group.is_composited ? 1 : group.opacity, group.filters});
      if (const float reach = ReachOf(group.filters); reach > 0) {
        filter_reach_ += reach;
        state_.groups.back().clips = RasterClips(group.clip);
        outer_clip_ = BoundsOf(state_.groups.back().clips);
        clip_after_blur = clip_after_blur.value_or(group.clip);
      }
    }
    std::ranges::reverse(state_.groups);
    return clip_after_blur;
  }

  LayerTree& tree_;
  std::vector<Anchor> anchors_;

  // What follows from the placement of the latest item.
  std::optional<Placement> placement_;
  Placement layer_placement_;
  RasterState state_;
  uint64_t state_fingerprint_ = 0;
  bool layer_has_state_ = false;
  bool is_invisible_ = false;
  // An item is clipped, then spread by any blur, then clipped again.
  Rect inner_clip_;
  float filter_reach_ = 0;
  Rect outer_clip_;
};

}  // namespace

void Layerize(DisplayList list, LayerTree& tree) {
  std::vector<DisplayList::Entry> entries = std::move(list).TakeEntries();
  Layerizer layerizer(tree);
  layerizer.CompositeGroupsThatSpanLayers(entries);
  for (DisplayList::Entry& entry : entries) layerizer.Add(std::move(entry));
}

}  // namespace paint
