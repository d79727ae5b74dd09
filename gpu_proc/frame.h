#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "gpu_proc/bitmap.h"
#include "gpu_proc/shape.h"

namespace proto {
class CompositorFrame;
}

namespace gpu {

using TileMap = absl::flat_hash_map<uint64_t, std::shared_ptr<const Bitmap>>;

// A compositor frame in which every index, tile and number has been checked.
struct Frame {
  struct Clip {
    uint32_t parent = 0;
    Shape shape;
    // These three take the clip's ancestors into account.
    Area bounds;
    bool fills_bounds = true;
    size_t hash = 0;
  };

  struct Step {
    enum class Kind { kQuad, kBeginGroup, kEndGroup };
    Kind kind = Kind::kQuad;
    float opacity = 1;
    // All that the quad, or the group, can touch.
    Area bounds;
    Shape shape;
    // Null for a quad of one colour.
    std::shared_ptr<const Bitmap> tile;
    uint32_t color = 0;
    // The process whose picture takes the place of the colour, or zero.
    uint32_t plugin = 0;
    uint32_t clip = 0;
    // Equal for quads that put the same pixels in the same place.
    size_t hash = 0;
  };

  // Where a plugin's picture shows. Empty if it is nowhere on the screen.
  Area BoundsOfPlugin(uint32_t plugin) const;

  // The newest of the page's main frames that is in it.
  uint64_t main_frame = 0;
  // The first is the screen. There are none until the page has submitted a frame.
  std::vector<Clip> clips;
  std::vector<Step> steps;
};

// Returns nothing if the message breaks a rule of proto/gpu.proto.
std::optional<Frame> CheckFrame(const proto::CompositorFrame& message, const TileMap& tiles,
                                const Area& screen);

// The part of the screen that may differ between two frames.
Area FindDamage(const Frame& before, const Frame& after);

}  // namespace gpu
