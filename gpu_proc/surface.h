#pragma once

#include <cstddef>
#include <span>

#include "gpu_proc/frame.h"

namespace proto {
class TileUpload;
}

namespace gpu {

// What one renderer has given the GPU process: its tiles and its latest frame. Each method returns
// false for a message that breaks a rule.
class Surface {
 public:
  // The most that one renderer's tiles may take.
  static constexpr size_t kTileMemory = size_t{1} << 30;

  explicit Surface(const Area& screen) : screen_(screen) {}

  // Copies the pixels, as an upload to a graphics card does, so the renderer cannot change them.
  bool Upload(const proto::TileUpload& tile, std::span<const std::byte> shared_memory);
  bool Submit(const proto::CompositorFrame& message);

  const Frame& frame() const { return frame_; }
  // What the latest frame changed.
  const Area& damage() const { return damage_; }

 private:
  Area screen_;
  TileMap tiles_;
  size_t tile_memory_ = 0;
  Frame frame_;
  Area damage_;
};

}  // namespace gpu
