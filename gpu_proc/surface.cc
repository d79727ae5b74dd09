#include "gpu_proc/surface.h"

#include <cstring>

#include "proto/gpu.pb.h"

namespace gpu {
namespace {

// What keeping a tile costs beside its pixels, so that tiny ones are bounded too.
constexpr size_t kTileOverhead = 256;

size_t BytesOf(const Bitmap& tile) { return sizeof(uint32_t) * tile.width * tile.height; }

bool IsSide(uint32_t pixels) { return pixels >= 1 && pixels <= proto::TileUpload::MAX_SIDE; }

// Empty if the message points outside the memory.
std::span<const std::byte> FindPixels(const proto::TileUpload& tile, size_t size,
                                      std::span<const std::byte> memory) {
  if (tile.has_in_message()) return std::as_bytes(std::span(tile.in_message()));
  if (size > memory.size() || tile.shared_offset() > memory.size() - size) return {};
  return memory.subspan(tile.shared_offset(), size);
}

}  // namespace

bool Surface::Upload(const proto::TileUpload& tile, std::span<const std::byte> shared_memory) {
  if (!IsSide(tile.width()) || !IsSide(tile.height()) || tiles_.contains(tile.id())) return false;
  Bitmap bitmap = {static_cast<int>(tile.width()), static_cast<int>(tile.height())};
  const size_t size = BytesOf(bitmap);
  if (tile_memory_ + size + kTileOverhead > kTileMemory) return false;

  if (tile.pixels_case() != proto::TileUpload::PIXELS_NOT_SET) {
    const std::span<const std::byte> pixels = FindPixels(tile, size, shared_memory);
    if (pixels.size() != size) return false;
    bitmap.pixels.resize(size / sizeof(uint32_t));
    std::memcpy(bitmap.pixels.data(), pixels.data(), size);
  }
  tile_memory_ += size + kTileOverhead;
  tiles_[tile.id()] = std::make_shared<const Bitmap>(std::move(bitmap));
  return true;
}

bool Surface::Submit(const proto::CompositorFrame& message) {
  for (const uint64_t id : message.released_tiles()) {
    const auto released = tiles_.extract(id);
    if (!released) return false;
    tile_memory_ -= BytesOf(*released.mapped()) + kTileOverhead;
  }
  std::optional<Frame> frame = CheckFrame(message, tiles_, screen_);
  if (!frame) return false;
  damage_ = FindDamage(frame_, *frame);
  frame_ = std::move(*frame);
  return true;
}

}  // namespace gpu
