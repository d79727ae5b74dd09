#include "renderer_proc/paint/raster.h"

#include "renderer_proc/paint/filters.h"
#include "renderer_proc/paint/shortcuts.h"
#include "renderer_proc/paint/surface.h"

namespace paint {
namespace {

using Items = std::span<const uint32_t>;

// However many blurs are nested, a group's picture reaches no further beyond the tile.
constexpr float kWidestMargin = 512;

class Rasterizer {
 public:
  Rasterizer(const Layer& layer, const Rect& area, float scale)
      : layer_(layer), limit_(area.Outset(kWidestMargin)), scale_(scale) {}

  // All of `items` are in the same `depth` outermost groups.
  void Draw(Items items, size_t depth, Surface& surface) const {
    while (!items.empty()) {
      const RasterState& state = StateOf(items.front());
      const bool is_group = state.groups.size() > depth;
      const auto end = std::ranges::find_if_not(items, [&](uint32_t item) {
        const RasterState& other = StateOf(item);
        if (!is_group) return &other == &state;
        return other.groups.size() > depth &&
               other.groups[depth].index == state.groups[depth].index;
      });
      const Items run = items.first(end - items.begin());
      if (is_group) {
        DrawGroup(run, depth, surface);
      } else {
        DrawInState(run, state, surface);
      }
      items = items.subspan(run.size());
    }
  }

 private:
  const RasterState& StateOf(uint32_t item) const {
    return layer_.states[layer_.items[item].state];
  }
  Matrix ToPixels() const { return Scale(scale_, scale_); }

  void Clip(const std::vector<RasterState::Clip>& clips, Surface& surface) const {
    for (const RasterState::Clip& clip : clips) {
      const Matrix to_pixels = ToPixels() * clip.transform;
      if (clip.shape.Contains(MapBack(to_pixels, surface.area()))) continue;
      surface.SetTransform(to_pixels);
      surface.ClipTo(Path(clip.shape));
    }
  }

  void DrawInState(Items items, const RasterState& state, Surface& surface) const {
    surface.Save();
    Clip(state.clips, surface);
    const Matrix to_pixels = ToPixels() * state.transform;
    surface.SetTransform(to_pixels);
    for (const uint32_t index : items) {
      const DisplayItem& item = layer_.items[index].item;
      const bool is_drawn =
          to_pixels.is_identity() &&
          ((state.clips.empty() && FillDirectly(item, surface)) || DrawStamp(item, surface));
      if (!is_drawn) surface.Draw(item);
    }
    surface.Restore();
  }

  void DrawGroup(Items items, size_t depth, Surface& surface) const {
    const RasterState::Group& group = StateOf(items.front()).groups[depth];
    Rect bounds;
    for (const uint32_t item : items) bounds = bounds.Unite(layer_.items[item].bounds);
    // A blur draws on pixels beyond those that show.
    const Rect area = surface.area()
                          .Intersect(Map(ToPixels(), bounds))
                          .Outset(ReachOf(group.filters) * scale_)
                          .Intersect(limit_)
                          .RoundedOut();
    if (area.empty()) return;

    Surface picture(area);
    Draw(items, depth + 1, picture);
    for (const Filter& filter : group.filters) ApplyFilter(filter, scale_, picture);
    surface.Save();
    Clip(group.clips, surface);
    surface.Composite(picture, group.opacity);
    surface.Restore();
  }

  const Layer& layer_;
  Rect limit_;
  float scale_;
};

}  // namespace

std::vector<uint32_t> Raster(const Layer& layer, Items items, const Rect& area, float scale) {
  Surface surface(area);
  Rasterizer(layer, area, scale).Draw(items, 0, surface);
  return std::move(surface).TakePixels();
}

}  // namespace paint
