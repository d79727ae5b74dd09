#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "renderer_proc/paint/layer_tree.h"

namespace compositor {

// Chromium's size for software raster.
constexpr int kTileSize = 256;

// One cell of a layer's grid, cut down to what is drawn in it. Rectangles are in the layer's space
// times the raster scale, and on whole pixels.
struct Tile {
  // What the tile shows.
  paint::Rect shown;
  // What is rastered: under a transform, a pixel more all round, for the filter to blend with.
  paint::Rect rastered;
  // Indices of the layer's items, in paint order.
  std::vector<uint32_t> items;
  // Tiles with the same fingerprint have the same pixels, in whatever layer or frame they are.
  uint64_t fingerprint = 0;
  // A tile of one colour needs no raster.
  std::optional<paint::Color> solid_color;
};

// The tiles of `layer` that touch `visible`, a part of its space, and are not blank.
std::vector<Tile> CutIntoTiles(const paint::Layer& layer, const paint::Rect& visible, float scale,
                               bool is_transformed);

}  // namespace compositor
