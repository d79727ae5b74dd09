#include "renderer_proc/compositor/frame_sink.h"

#include <gtest/gtest.h>

#include <cstring>

#include "base/simulated/world.h"

namespace compositor {
namespace {

constexpr size_t kTilePixels = size_t{kTileSize} * kTileSize;
constexpr size_t kTileBytes = kTilePixels * sizeof(uint32_t);
constexpr size_t kTiles = 12;

// Keeps what is sent on it.
struct RecordingChannel : base::Channel {
  explicit RecordingChannel(size_t shared_bytes) : Channel({}), memory(shared_bytes) {}
  void Listen(Listener /*listener*/) override {}
  void DidHandleMessage() override {}
  void Send(std::string bytes) override { sent.emplace_back().ParseFromString(bytes); }
  void WaitForRoom() override {}
  std::span<std::byte> shared_memory() override { return memory; }

  std::vector<std::byte> memory;
  std::vector<proto::RendererToGpu> sent;
};

// The parameter is how many tiles fit in the shared memory.
using FrameSinkTest = ::testing::TestWithParam<size_t>;

TEST_P(FrameSinkTest, PixelsGoBySharedMemoryAsFarAsThereIsAnyAndThenInSmallMessages) {
  base::simulated::World world({});
  base::Process& process = world.process(base::kBrowserProcess);
  auto owned = std::make_unique<RecordingChannel>(GetParam() * kTileBytes);
  const RecordingChannel& channel = *owned;
  FrameSink sink(process, std::move(owned), process.StartTaskRunner("compositor"), {});

  std::vector<RasteredTile> tiles;
  for (uint32_t id = 0; id < kTiles; ++id) {
    tiles.push_back({id, kTileSize, kTileSize, std::vector<uint32_t>(kTilePixels, id + 1)});
  }
  proto::CompositorFrame frame;
  sink.Submit(0, tiles, frame);

  size_t arrived = 0;
  for (const proto::RendererToGpu& message : channel.sent) {
    EXPECT_LT(message.ByteSizeLong(), 5 * kTileBytes);
    for (const proto::TileUpload& tile : message.upload_tiles().tiles()) {
      ASSERT_EQ(tile.id(), arrived++);
      ASSERT_EQ(tile.has_shared_offset(), tile.id() < GetParam());
      const void* pixels = tile.in_message().data();
      if (tile.has_shared_offset()) pixels = &channel.memory[tile.shared_offset()];
      EXPECT_EQ(std::memcmp(pixels, tiles[tile.id()].pixels.data(), kTileBytes), 0);
    }
  }
  EXPECT_EQ(arrived, kTiles);
  EXPECT_TRUE(channel.sent.back().has_frame());
}

INSTANTIATE_TEST_SUITE_P(NoneSomeAndAll, FrameSinkTest, ::testing::Values(0, 5, kTiles));

}  // namespace
}  // namespace compositor
