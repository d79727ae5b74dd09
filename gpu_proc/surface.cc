#include "gpu_proc/surface.h"

#include <cstring>

#include "proto/gpu.pb.h"

namespace gpu {
namespace {

// What keeping a tile costs beside its pixels, so that tiny ones are bounded too.
constexpr size_t kTileOverhead = 256;

size_t CostOf(const Bitmap& tile) {
  return sizeof(uint32_t) * tile.width * tile.height + kTileOverhead;
}

// Empty if the message points outside the memory.
std::span<const std::byte> FindPixels(const proto::TileUpload& tile, size_t size,
                                      std::span<const std::byte> memory) {
  if (tile.has_in_message()) return std::as_bytes(std::span(tile.in_message()));
  if (size > memory.size() || tile.shared_offset() > memory.size() - size) return {};
  return memory.subspan(tile.shared_offset(), size);
}

}  // namespace

std::optional<Bitmap> ReadUpload(const proto::TileUpload& upload, uint32_t max_side,
                                 std::span<const std::byte> shared_memory) {
  const auto [shorter, longer] = std::minmax({upload.width(), upload.height()});
  if (shorter == 0 || longer > max_side) return std::nullopt;
  Bitmap bitmap = {static_cast<int>(upload.width()), static_cast<int>(upload.height())};
  if (upload.pixels_case() == proto::TileUpload::PIXELS_NOT_SET) return bitmap;

  const size_t size = sizeof(uint32_t) * shorter * longer;
  const std::span<const std::byte> pixels = FindPixels(upload, size, shared_memory);
  if (pixels.size() != size) return std::nullopt;
  bitmap.pixels.resize(size / sizeof(uint32_t));
  std::memcpy(bitmap.pixels.data(), pixels.data(), size);
  return bitmap;
}

Surface::~Surface() {
  for (const auto& [id, tile] : tiles_) tile_memory_ -= CostOf(*tile);
}

bool Surface::Upload(const proto::TileUpload& tile, std::span<const std::byte> shared_memory) {
  std::optional<Bitmap> bitmap = ReadUpload(tile, proto::TileUpload::MAX_SIDE, shared_memory);
  if (!bitmap || tiles_.contains(tile.id()) || tile_memory_ + CostOf(*bitmap) > kTileMemory) {
    return false;
  }
  tile_memory_ += CostOf(*bitmap);
  tiles_[tile.id()] = std::make_shared<const Bitmap>(std::move(*bitmap));
  return true;
}

bool Surface::Submit(const proto::CompositorFrame& message) {
  for (const uint64_t id : message.released_tiles()) {
    const auto released = tiles_.extract(id);
    if (!released) return false;
    tile_memory_ -= CostOf(*released.mapped());
  }
  std::optional<Frame> frame = CheckFrame(message, tiles_, screen_);
  if (!frame) return false;
  damage_ = FindDamage(frame_, *frame);
  frame_ = std::move(*frame);
  return true;
}

}  // namespace gpu
