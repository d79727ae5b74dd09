#include "renderer_proc/compositor/draw_list.h"

#include <cmath>

#include "absl/container/flat_hash_set.h"
#include "renderer_proc/image/image.h"

namespace compositor {
namespace {

using paint::Matrix;
using paint::Rect;

// Bounds on one frame: the pixels of its different tiles, which are kept in memory, and of all its
// quads, which the GPU process has to compose. Chromium too leaves out tiles that pass its budget.
constexpr double kMaxTilePixels = 64 << 20;
constexpr double kMaxQuadPixels = 512 << 20;

// The GPU process refuses a number that is not finite. NaN becomes zero.
float ToWire(double number) {
  constexpr double kLargest = 1e15;
  return std::isnan(number) ? 0 : static_cast<float>(std::clamp(number, -kLargest, kLargest));
}

// What is only moved goes by whole pixels, which keeps its text sharp.
Matrix SnapTranslation(const Matrix& matrix) {
  if (!matrix.is_translation()) return matrix;
  return Matrix::Translation(std::floor(matrix.e + 0.5), std::floor(matrix.f + 0.5));
}

void Place(const Rect& rect, const Matrix& to_screen, proto::PlacedRect& placed) {
  placed.set_x(ToWire(rect.x));
  placed.set_y(ToWire(rect.y));
  placed.set_width(ToWire(rect.width));
  placed.set_height(ToWire(rect.height));
  placed.set_a(ToWire(to_screen.a));
  placed.set_b(ToWire(to_screen.b));
  placed.set_c(ToWire(to_screen.c));
  placed.set_d(ToWire(to_screen.d));
  placed.set_e(ToWire(to_screen.e));
  placed.set_f(ToWire(to_screen.f));
}

class DrawListBuilder {
 public:
  explicit DrawListBuilder(const Scene& scene)
      : scene_(scene),
        tree_(scene.tree()),
        wire_clips_(tree_.clips.size()),
        layers_in_group_(tree_.groups.size()) {
    for (const paint::Layer& layer : tree_.layers) ++layers_in_group_[layer.placement.group];
    for (size_t group = tree_.groups.size() - 1; group > 0; --group) {
      layers_in_group_[tree_.groups[group].parent] += layers_in_group_[group];
    }
  }

  DrawList Build() {
    list_.tree = scene_.shared_tree();
    list_.frame.set_main_frame(scene_.main_frame());
    for (const paint::Layer& layer : tree_.layers) {
      if (!list_.is_cut_short) AddLayer(layer);
    }
    SwitchGroups({});
    return std::move(list_);
  }

 private:
  void AddLayer(const paint::Layer& layer) {
    const auto [space, clip, group] = layer.placement;
    const Matrix to_screen = SnapTranslation(scene_.projection().ToScreen(space));
    if (tree_.spaces[space].plugin) return AddPlugin(layer, to_screen);
    const float scale = scene_.RasterScale(space);
    std::vector<Tile> tiles =
        CutIntoTiles(layer, paint::MapBack(to_screen, scene_.projection().ClipBounds(clip)), scale,
                     scene_.IsTransformed(space));
    if (tiles.empty()) return;

    const float opacity = EnterGroups(group);
    if (opacity == 0) return;
    for (Tile& tile : tiles) {
      if (!FitsBudget(tile, to_screen, scale)) return;
      const paint::Point corner = tile.rastered.origin();
      proto::Quad& quad =
          AddQuad(tile.shown.Moved(paint::Point() - corner),
                  to_screen * paint::Scale(1.0 / scale, 1.0 / scale) * paint::Translation(corner),
                  clip, opacity);
      if (tile.solid_color) {
        const paint::Color& color = *tile.solid_color;
        quad.set_color(
            image::Premultiply(color.red, color.green, color.blue, std::lround(color.alpha * 255)));
      } else {
        quad.set_tile(tile.fingerprint);
        list_.tiles.push_back({&layer, scale, std::move(tile)});
      }
    }
  }

  bool FitsBudget(const Tile& tile, const Matrix& to_screen, float scale) {
    const Rect shown = paint::Map(to_screen * paint::Scale(1.0 / scale, 1.0 / scale), tile.shown)
                           .Intersect(tree_.viewport);
    quad_pixels_ += shown.width * shown.height;
    if (!tile.solid_color && fingerprints_.insert(tile.fingerprint).second) {
      tile_pixels_ += tile.rastered.width * tile.rastered.height;
    }
    list_.is_cut_short = tile_pixels_ > kMaxTilePixels || quad_pixels_ > kMaxQuadPixels;
    return !list_.is_cut_short;
  }

  // The layer's one item says where the box is. Simplified: filters do not reach a plugin.
  void AddPlugin(const paint::Layer& layer, const Matrix& to_screen) {
    const auto [space, clip, group] = layer.placement;
    const Rect box = paint::BoundsOf(layer.items.front().item);
    float opacity = EnterGroups(group);
    for (const paint::RasterState::Group& own : layer.states.front().groups) opacity *= own.opacity;
    AddQuad({0, 0, box.width, box.height}, to_screen * paint::Translation(box.origin()), clip,
            opacity)
        .set_plugin(*tree_.spaces[space].plugin);
  }

  proto::Quad& AddQuad(const Rect& rect, const Matrix& to_screen, uint32_t clip, float opacity) {
    proto::Quad& quad = *list_.frame.add_steps()->mutable_quad();
    Place(rect, to_screen, *quad.mutable_rect());
    quad.set_clip(WireClip(clip));
    quad.set_opacity(opacity);
    return quad;
  }

  // Opens the groups around a layer, and returns the opacity that is left for its quads. A layer's
  // tiles do not overlap, so a group of one layer needs no picture of its own.
  float EnterGroups(uint32_t innermost) {
    float opacity = 1;
    std::vector<uint32_t> groups;
    for (uint32_t group = innermost; group != 0; group = tree_.groups[group].parent) {
      if (scene_.Opacity(group) == 1) continue;
      if (layers_in_group_[group] == 1 || scene_.Opacity(group) == 0) {
        opacity *= scene_.Opacity(group);
      } else {
        groups.push_back(group);
      }
    }
    std::ranges::reverse(groups);
    // Simplified: groups that are nested too deeply fade each of their layers.
    for (; groups.size() > proto::DrawStep::MAX_GROUP_DEPTH; groups.pop_back()) {
      opacity *= scene_.Opacity(groups.back());
    }
    SwitchGroups(std::move(groups));
    return opacity;
  }

  void SwitchGroups(std::vector<uint32_t> groups) {
    auto [old_group, new_group] = std::ranges::mismatch(open_groups_, groups);
    for (; old_group != open_groups_.end(); ++old_group) {
      list_.frame.add_steps()->set_end_group(true);
    }
    for (; new_group != groups.end(); ++new_group) {
      list_.frame.add_steps()->set_begin_group(scene_.Opacity(*new_group));
    }
    open_groups_ = std::move(groups);
  }

  // Only clips that some quad uses are sent.
  uint32_t WireClip(uint32_t index) {
    if (index == 0 || wire_clips_[index] != 0) return wire_clips_[index];
    const paint::Clip& clip = tree_.clips[index];
    const uint32_t parent = WireClip(clip.parent);
    proto::QuadClip& wire = *list_.frame.add_clips();
    wire.set_parent(parent);
    Place(clip.shape.rect, SnapTranslation(scene_.projection().ToScreen(clip.space)),
          *wire.mutable_rect());
    if (clip.shape.is_rounded()) {
      for (const paint::Point& radius : clip.shape.radii) {
        wire.add_radii(ToWire(radius.x));
        wire.add_radii(ToWire(radius.y));
      }
    }
    return wire_clips_[index] = list_.frame.clips_size();
  }

  const Scene& scene_;
  const paint::LayerTree& tree_;
  DrawList list_;
  std::vector<uint32_t> wire_clips_;
  std::vector<int> layers_in_group_;
  std::vector<uint32_t> open_groups_;
  absl::flat_hash_set<uint64_t> fingerprints_;
  double tile_pixels_ = 0;
  double quad_pixels_ = 0;
};

}  // namespace

DrawList MakeDrawList(const Scene& scene) { return DrawListBuilder(scene).Build(); }

}  // namespace compositor
