#include "gpu_proc/surface.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>

#include "gpu_proc/compose.h"
#include "proto/gpu.pb.h"

namespace gpu {
namespace {

constexpr Area kScreen = {0, 0, 64, 64};
constexpr uint32_t kRed = 0xffff0000;
constexpr uint32_t kBlue = 0xff0000ff;

void Place(proto::PlacedRect& rect, float x, float y, float size, float radians = 0) {
  rect.set_width(size);
  rect.set_height(size);
  rect.set_a(std::cos(radians));
  rect.set_b(std::sin(radians));
  rect.set_c(-std::sin(radians));
  rect.set_d(std::cos(radians));
  rect.set_e(x);
  rect.set_f(y);
}

proto::Quad& AddSquare(proto::CompositorFrame& frame, float x, float y, float size, uint32_t color,
                       float radians = 0) {
  proto::Quad& quad = *frame.add_steps()->mutable_quad();
  Place(*quad.mutable_rect(), x, y, size, radians);
  quad.set_color(color);
  quad.set_opacity(1);
  return quad;
}

proto::TileUpload Tile(uint64_t id, uint32_t side) {
  proto::TileUpload tile;
  tile.set_id(id);
  tile.set_width(side);
  tile.set_height(side);
  return tile;
}

class SurfaceTest : public ::testing::Test {
 protected:
  void Show(const proto::CompositorFrame& frame) {
    ASSERT_TRUE(surface_.Submit(frame));
    Compose(surface_.frame(), surface_.damage(), screen_);
  }
  uint32_t At(int x, int y) const { return screen_.pixels[y * screen_.width + x]; }

  size_t tile_memory_ = 0;
  Surface surface_{kScreen, tile_memory_};
  Bitmap screen_ = Bitmap::Filled(kScreen.width(), kScreen.height(), kWhite);
  proto::CompositorFrame frame_;
};

TEST_F(SurfaceTest, PixelsComeInTheMessageOrInSharedMemory) {
  const std::array<uint32_t, 2> memory = {0, kBlue};
  proto::TileUpload shared = Tile(1, 1);
  shared.set_shared_offset(sizeof(uint32_t));
  proto::TileUpload sent = Tile(2, 1);
  sent.set_in_message(&kRed, sizeof(kRed));
  ASSERT_TRUE(surface_.Upload(shared, std::as_bytes(std::span(memory))));
  ASSERT_TRUE(surface_.Upload(sent, {}));
  AddSquare(frame_, 0, 0, 1, 0).set_tile(1);
  AddSquare(frame_, 1, 0, 1, 0).set_tile(2);
  Show(frame_);
  EXPECT_EQ(At(0, 0), kBlue);
  EXPECT_EQ(At(1, 0), kRed);
  EXPECT_EQ(At(2, 0), kWhite);
}

TEST_F(SurfaceTest, RefusesATileThatBreaksARule) {
  const std::array<std::byte, 16> memory = {};
  proto::TileUpload tile = Tile(1, 2);
  for (const uint64_t offset : {uint64_t{1}, UINT64_MAX - 7}) {
    tile.set_shared_offset(offset);
    EXPECT_FALSE(surface_.Upload(tile, memory));
  }
  tile.set_in_message("short");
  EXPECT_FALSE(surface_.Upload(tile, memory));
  EXPECT_FALSE(surface_.Upload(Tile(1, 0), memory));
  EXPECT_FALSE(surface_.Upload(Tile(1, proto::TileUpload::MAX_SIDE + 1), memory));
  EXPECT_TRUE(surface_.Upload(Tile(1, 2), memory));
  EXPECT_FALSE(surface_.Upload(Tile(1, 2), memory)) << "the id is taken";
}

TEST_F(SurfaceTest, TileMemoryIsBoundedAndReleasingMakesRoom) {
  constexpr uint32_t kSide = proto::TileUpload::MAX_SIDE;
  constexpr uint64_t kMostTiles = Surface::kTileMemory / (sizeof(uint32_t) * kSide * kSide);
  uint64_t id = 0;
  while (surface_.Upload(Tile(id, kSide), {})) ASSERT_LT(id++, kMostTiles);
  frame_.add_released_tiles(0);
  ASSERT_TRUE(surface_.Submit(frame_));
  EXPECT_TRUE(surface_.Upload(Tile(id, kSide), {}));
}

TEST_F(SurfaceTest, RefusesAFrameThatBreaksARule) {
  using Frame = proto::CompositorFrame;
  const auto accepts = [this](auto change) {
    Frame frame;
    change(frame, AddSquare(frame, 0, 0, 8, kRed));
    return surface_.Submit(frame);
  };
  EXPECT_TRUE(accepts([](Frame&, proto::Quad&) {}));
  EXPECT_FALSE(accepts([](Frame&, proto::Quad& quad) { quad.set_tile(7); }));
  EXPECT_FALSE(accepts([](Frame&, proto::Quad& quad) { quad.set_clip(1); }));
  EXPECT_FALSE(accepts([](Frame&, proto::Quad& quad) { quad.set_opacity(NAN); }));
  EXPECT_FALSE(accepts([](Frame&, proto::Quad& quad) { quad.mutable_rect()->set_e(INFINITY); }));
  EXPECT_FALSE(accepts([](Frame& frame, proto::Quad&) { frame.add_clips()->set_parent(1); }));
  EXPECT_FALSE(accepts([](Frame& frame, proto::Quad&) { frame.add_clips()->add_radii(1); }));
  EXPECT_FALSE(accepts([](Frame& frame, proto::Quad&) { frame.add_steps()->set_end_group(true); }));
  EXPECT_FALSE(accepts([](Frame& frame, proto::Quad&) { frame.add_steps()->set_begin_group(1); }));
  EXPECT_FALSE(accepts([](Frame& frame, proto::Quad&) { frame.add_released_tiles(7); }));
}

TEST_F(SurfaceTest, DamageIsWhereAQuadWasAndIs) {
  AddSquare(frame_, 0, 0, 64, kBlue);
  proto::Quad& moving = AddSquare(frame_, 10, 10, 4, kRed);
  Show(frame_);
  moving.mutable_rect()->set_e(20);
  Show(frame_);
  EXPECT_EQ(surface_.damage(), (Area{10, 10, 24, 14}));
  Show(frame_);
  EXPECT_TRUE(surface_.damage().empty());
}

TEST_F(SurfaceTest, AGroupIsFadedAsOnePicture) {
  frame_.add_steps()->set_begin_group(0.5);
  AddSquare(frame_, 0, 0, 8, kRed);
  AddSquare(frame_, 4, 0, 8, kBlue);
  frame_.add_steps()->set_end_group(true);
  Show(frame_);
  EXPECT_EQ(At(6, 0), At(10, 0)) << "the red does not show through the blue";
  EXPECT_EQ(At(10, 0), 0xff7f7fff);
}

TEST_F(SurfaceTest, ARoundClipCutsTheCorners) {
  proto::QuadClip& clip = *frame_.add_clips();
  Place(*clip.mutable_rect(), 0, 0, 40);
  clip.mutable_radii()->Resize(8, 20);
  AddSquare(frame_, 0, 0, 64, kRed).set_clip(1);
  Show(frame_);
  EXPECT_EQ(At(3, 3), kWhite);
  EXPECT_EQ(At(20, 2), kRed);
  EXPECT_EQ(At(42, 20), kWhite);
}

TEST_F(SurfaceTest, RotatedNeighboursNeitherOverlapNorLeaveAGap) {
  constexpr uint32_t kHalfBlack = 0x80000000;
  for (const float x : {-100.0F, 0.0F}) {
    proto::PlacedRect& rect = *AddSquare(frame_, 32, 32, 100, kHalfBlack, 0.4F).mutable_rect();
    rect.set_x(x);
    rect.set_y(-50);
  }
  Show(frame_);
  EXPECT_EQ(std::ranges::count(screen_.pixels, 0xff7f7f7f), std::ssize(screen_.pixels));
}

TEST_F(SurfaceTest, ComposingOnlyTheDamageGivesWhatComposingEverythingGives) {
  std::mt19937 random(1);
  const auto pick = [&random](int below) { return static_cast<int>(random() % below); };
  const auto between = [&random](float low, float high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (int round = 0; round < 300; ++round) {
    auto& steps = *frame_.mutable_steps();
    if (steps.size() > 8) steps.erase(steps.begin() + pick(steps.size()));
    if (pick(2) == 0 || steps.empty()) {
      AddSquare(frame_, between(-10, 64), between(-10, 64), between(1, 30), random() | 0xff000000,
                pick(2) == 0 ? 0 : between(0, std::numbers::pi_v<float>))
          .set_opacity(between(0.5, 1));
    }
    steps.SwapElements(pick(steps.size()), pick(steps.size()));
    Show(frame_);
    Bitmap whole = Bitmap::Filled(kScreen.width(), kScreen.height(), 0);
    Compose(surface_.frame(), kScreen, whole);
    ASSERT_EQ(screen_.pixels, whole.pixels) << "round " << round;
  }
}

}  // namespace
}  // namespace gpu
