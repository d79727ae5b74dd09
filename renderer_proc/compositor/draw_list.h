#pragma once

#include <memory>
#include <vector>

#include "proto/gpu.pb.h"
#include "renderer_proc/compositor/scene.h"
#include "renderer_proc/compositor/tiling.h"

namespace compositor {

// How a scene looks at one moment. It holds no pixels, only which tile goes where.
struct DrawList {
  struct NeededTile {
    const paint::Layer* layer = nullptr;
    float scale = 1;
    Tile tile;
  };

  // A quad names its tile by the fingerprint.
  proto::CompositorFrame frame;
  std::vector<NeededTile> tiles;
  // The layers in front are left out, as there are more than memory and time allow.
  bool is_cut_short = false;
  // Owns the layers.
  std::shared_ptr<const paint::LayerTree> tree;
};

DrawList MakeDrawList(const Scene& scene);

}  // namespace compositor
