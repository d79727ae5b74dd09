#include "renderer_proc/compositor/tiling.h"

#include <cmath>

#include "renderer_proc/paint/fingerprint.h"

namespace compositor {
namespace {

using paint::Rect;

// Simplified: a layer that a transform shrinks a great deal shows only this many tiles each way.
constexpr int kMaxTilesEachWay = 48;

// The cells of a grid that touch some rectangle.
struct CellRange {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

CellRange CellsOf(const Rect& rect, paint::Point grid_origin) {
  const Rect cells = paint::Map(paint::Scale(1.0 / kTileSize, 1.0 / kTileSize),
                                rect.Moved(paint::Point() - grid_origin))
                         .RoundedOut();
  return {static_cast<int>(cells.x), static_cast<int>(cells.y), static_cast<int>(cells.right()),
          static_cast<int>(cells.bottom())};
}

// The colour, if the item fills all of `area` with just that.
std::optional<paint::Color> UniformColor(const paint::Layer& layer, const paint::Layer::Item& entry,
                                         const Rect& area) {
  const auto* fill = std::get_if<paint::FillRect>(&entry.item);
  if (!fill || fill->shape.is_rounded()) return std::nullopt;
  const paint::RasterState& state = layer.states[entry.state];
  if (!state.transform.is_identity() || !state.clips.empty() || !state.groups.empty()) {
    return std::nullopt;
  }
  return fill->shape.rect.Contains(area) ? std::optional(fill->color) : std::nullopt;
}

// What is behind an opaque item that fills the tile is neither drawn nor part of the fingerprint.
void DropHiddenItems(const paint::Layer& layer, const Rect& area, Tile& tile) {
  const auto cover = std::find_if(tile.items.rbegin(), tile.items.rend(), [&](uint32_t index) {
    const std::optional<paint::Color> color = UniformColor(layer, layer.items[index], area);
    return color && color->is_opaque();
  });
  if (cover != tile.items.rend()) tile.items.erase(tile.items.begin(), std::prev(cover.base()));
}

void FinishTile(const paint::Layer& layer, float scale, bool is_transformed, Tile& tile) {
  tile.rastered = tile.shown.Outset(is_transformed ? 1 : 0);
  const Rect area = paint::Map(paint::Scale(1 / scale, 1 / scale), tile.rastered);
  DropHiddenItems(layer, area, tile);
  if (tile.items.size() == 1) {
    tile.solid_color = UniformColor(layer, layer.items[tile.items.front()], area);
  }
  paint::Fingerprint fingerprint;
  fingerprint.Add(std::tie(tile.rastered, scale));
  for (const uint32_t index : tile.items) fingerprint.Add(layer.items[index].fingerprint);
  tile.fingerprint = fingerprint.value();
}

}  // namespace

std::vector<Tile> CutIntoTiles(const paint::Layer& layer, const Rect& visible, float scale,
                               bool is_transformed) {
  // Under a transform, a clear pixel around the content gives it smooth edges.
  const float margin = is_transformed ? 1 : 0;
  const auto to_pixels = [scale, margin](const Rect& rect) {
    return paint::Map(paint::Scale(scale, scale), rect).RoundedOut().Outset(margin);
  };
  const Rect bounds = to_pixels(layer.bounds);
  const Rect wanted = to_pixels(visible).Intersect(bounds);
  if (wanted.empty()) return {};

  // A small layer gets one tile. Any other keeps to one grid, so its tiles last as it grows.
  const bool is_small = bounds.width <= kTileSize && bounds.height <= kTileSize;
  const paint::Point origin = is_small ? bounds.origin() : paint::Point();
  const CellRange grid = CellsOf(wanted, origin);
  const int columns = std::min(grid.right - grid.left, kMaxTilesEachWay);
  const int rows = std::min(grid.bottom - grid.top, kMaxTilesEachWay);
  const auto cell_rect = [&](int column, int row) {
    return Rect{static_cast<float>((grid.left + column) * int64_t{kTileSize}),
                static_cast<float>((grid.top + row) * int64_t{kTileSize}), kTileSize, kTileSize}
        .Moved(origin);
  };
  const Rect covered = cell_rect(0, 0).Unite(cell_rect(columns - 1, rows - 1));

  std::vector<Tile> tiles(static_cast<size_t>(columns) * rows);
  for (uint32_t index = 0; index < layer.items.size(); ++index) {
    const Rect touched = covered.Intersect(to_pixels(layer.items[index].bounds));
    if (touched.empty()) continue;
    const CellRange cells = CellsOf(touched, covered.origin());
    for (int row = cells.top; row < std::min(cells.bottom, rows); ++row) {
      for (int column = cells.left; column < std::min(cells.right, columns); ++column) {
        Tile& tile = tiles[row * columns + column];
        tile.items.push_back(index);
        tile.shown = tile.shown.Unite(cell_rect(column, row).Intersect(touched));
      }
    }
  }
  std::erase_if(tiles, [](const Tile& tile) { return tile.shown.empty(); });
  for (Tile& tile : tiles) FinishTile(layer, scale, is_transformed, tile);
  return tiles;
}

}  // namespace compositor
