#include "gpu_proc/gpu_role.h"

#include <gtest/gtest.h>
#include <png.h>

#include "base/endpoint.h"
#include "base/settings.h"
#include "base/simulated/world.h"
#include "gpu_proc/bitmap.h"
#include "proto/gpu.pb.h"

namespace gpu {
namespace {

using namespace std::chrono_literals;

constexpr int kSide = 8;
constexpr uint32_t kRed = 0xffff0000;
constexpr uint32_t kBlue = 0xff0000ff;
constexpr uint32_t kGrey = 0xffcccccc;

uint32_t CentreOf(const std::string& png) {
  png_image image = {.version = PNG_IMAGE_VERSION};
  EXPECT_TRUE(png_image_begin_read_from_memory(&image, png.data(), png.size()));
  image.format = PNG_FORMAT_BGRA;
  std::vector<uint32_t> pixels(size_t{kSide} * kSide);
  EXPECT_TRUE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
  return pixels[kSide * kSide / 2 + kSide / 2];
}

// The test's end of a channel to the GPU process.
template <typename Outgoing, typename Incoming>
struct End {
  void Send(const std::function<void(Outgoing&)>& fill) {
    Outgoing message;
    fill(message);
    endpoint->Send("message", message);
    world->RunFor(1ms);
  }

  base::simulated::World* world = nullptr;
  base::ProcessId id = 0;
  std::optional<base::Endpoint<Outgoing, Incoming>> endpoint;
  std::vector<Incoming> received;
};
using Client = End<proto::RendererToGpu, proto::GpuToRenderer>;

class GpuRole : public testing::Test {
 protected:
  GpuRole() {
    world_.SetRole(base::RoleKind::kGpu, StartRole);
    gpu_ = world_.Launch(base::RoleKind::kGpu, [](const std::string&) {});
    Open(browser_, base::Method::kGpuControl);
    Open(renderer_, base::Method::kGpuFrames);
    Open(plugin_, base::Method::kGpuFrames);
    browser_.Send([](auto& message) { message.mutable_record_filmstrip(); });
  }

  template <typename Party>
  void Open(Party& party, base::Method method) {
    party.world = &world_;
    party.id = world_.Launch(base::RoleKind::kRenderer, [](const std::string&) {});
    base::Process& process = world_.process(party.id);
    base::TaskRunner& runner = process.StartTaskRunner("test");
    process.OnChannel(method, runner, [&](auto channel) {
      party.endpoint.emplace(process, std::move(channel));
      party.endpoint->Listen(runner, {[&](auto& message) { party.received.push_back(message); }});
    });
    world_.Connect(method, party.id, gpu_);
    world_.RunUntilIdle();
  }

  void Show(uint32_t page, bool crashed = false) {
    browser_.Send([&](auto& message) {
      message.mutable_show_renderer()->set_process(renderer_.id);
      message.mutable_show_renderer()->set_page(page);
      message.mutable_show_renderer()->set_crashed(crashed);
    });
  }

  // One quad over the whole screen, of a colour or else of the plugin.
  void Submit(uint32_t page, std::optional<uint32_t> color) {
    renderer_.Send([&](auto& message) {
      message.set_page(page);
      proto::Quad& quad = *message.mutable_frame()->add_steps()->mutable_quad();
      quad.mutable_rect()->set_width(kSide);
      quad.mutable_rect()->set_height(kSide);
      quad.mutable_rect()->set_a(1);
      quad.mutable_rect()->set_d(1);
      quad.set_opacity(1);
      color ? quad.set_color(*color) : quad.set_plugin(plugin_.id);
    });
  }

  void DrawPlugin(uint32_t color) {
    plugin_.Send([&](auto& message) {
      message.mutable_picture()->set_width(1);
      message.mutable_picture()->set_height(1);
      message.mutable_picture()->set_in_message(&color, sizeof(color));
    });
  }

  // How many vsyncs a page gets if it asks for them for 100 ms.
  int CountVsyncs(Client& client, uint32_t page) {
    client.received.clear();
    for (const bool wanted : {true, false}) {
      client.Send([&](auto& message) {
        message.set_page(page);
        message.mutable_want_begin_frames()->set_wanted(wanted);
      });
      world_.RunFor(100ms);
    }
    return static_cast<int>(std::ranges::count(client.received, page, &proto::GpuToRenderer::page));
  }

  std::vector<uint32_t> Filmstrip() {
    world_.RunUntilIdle();
    std::vector<uint32_t> colors;
    for (const auto& message : browser_.received) {
      if (message.has_filmstrip_frame())
        colors.push_back(CentreOf(message.filmstrip_frame().png()));
    }
    return colors;
  }

  static proto::RunOptions Options() {
    proto::RunOptions options;
    *options.mutable_settings() = base::DefaultSettings();
    options.mutable_settings()->mutable_display()->set_width(kSide);
    options.mutable_settings()->mutable_display()->set_height(kSide);
    options.set_make_pixels(true);
    options.set_seed(0);
    return options;
  }

  base::simulated::World world_{Options()};
  base::ProcessId gpu_ = 0;
  End<proto::BrowserToGpu, proto::GpuToBrowser> browser_;
  Client renderer_;
  Client plugin_;
};

TEST_F(GpuRole, OnlyTheShownPageGetsVsync) {
  Show(1);
  EXPECT_GE(CountVsyncs(renderer_, 1), 6);
  EXPECT_EQ(CountVsyncs(renderer_, 2), 0);
}

TEST_F(GpuRole, SwitchingPagesPresentsTheLastFrameOrKeepsTheScreen) {
  Show(1);
  Submit(1, kRed);
  Submit(2, kBlue);
  Show(3);
  Show(2);
  Show(1);
  EXPECT_EQ(Filmstrip(), (std::vector{kRed, kBlue, kRed}));
}

TEST_F(GpuRole, ACrashedTabHasAPictureUntilItsNextPageHasAFrame) {
  Show(1, /*crashed=*/true);
  Submit(1, kRed);
  Show(2);
  Submit(2, kBlue);
  const std::vector<uint32_t> colors = Filmstrip();
  ASSERT_EQ(colors.size(), 2);
  EXPECT_NE(colors[0], kWhite);
  EXPECT_NE(colors[0], kRed);
  EXPECT_EQ(colors[1], kBlue);
}

TEST_F(GpuRole, APluginDrawsInItsBoxWithoutTheRendererAndIsGreyOnceDead) {
  Show(1);
  EXPECT_EQ(CountVsyncs(plugin_, 0), 0);
  Submit(1, std::nullopt);
  EXPECT_GE(CountVsyncs(plugin_, 0), 6);
  DrawPlugin(kRed);
  DrawPlugin(kBlue);
  plugin_.endpoint.reset();
  EXPECT_EQ(Filmstrip(), (std::vector{kGrey, kRed, kBlue, kGrey}));
}

TEST_F(GpuRole, TheBrowserIsToldOfARendererThatBreaksARule) {
  renderer_.Send([](auto& message) { message.mutable_frame()->add_released_tiles(7); });
  world_.RunUntilIdle();
  ASSERT_EQ(browser_.received.size(), 1);
  EXPECT_EQ(browser_.received[0].lost_client(), renderer_.id);
}

}  // namespace
}  // namespace gpu
