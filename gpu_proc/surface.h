#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "gpu_proc/frame.h"

namespace proto {
class TileUpload;
}

namespace gpu {

// Copies the pixels, as an upload to a graphics card does, so the sender cannot change them.
// Returns nothing if the message breaks a rule.
std::optional<Bitmap> ReadUpload(const proto::TileUpload& upload, uint32_t max_side,
                                 std::span<const std::byte> shared_memory);

// What one page has given the GPU process: its tiles and its latest frame. Each method returns
// false for a message that breaks a rule.
class Surface {
 public:
  // The most that one renderer's tiles may take.
  static constexpr size_t kTileMemory = size_t{1} << 30;

  // `tile_memory` counts the bytes of all the renderer's surfaces.
  Surface(const Area& screen, size_t& tile_memory) : screen_(screen), tile_memory_(tile_memory) {}
  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;
  ~Surface();

  bool Upload(const proto::TileUpload& tile, std::span<const std::byte> shared_memory);
  bool Submit(const proto::CompositorFrame& message);

  const Frame& frame() const { return frame_; }
  // What the latest frame changed.
  const Area& damage() const { return damage_; }

 private:
  Area screen_;
  TileMap tiles_;
  size_t& tile_memory_;
  Frame frame_;
  Area damage_;
};

}  // namespace gpu
