#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "base/endpoint.h"
#include "proto/gpu.pb.h"

namespace plugin {

// The plugin's channel to the GPU process. The page's renderer has no part in it, so a plugin goes
// on moving while its page is stuck. Any thread may call the methods.
class Screen {
 public:
  // `on_vsync` is called on `runner`, once for each RequestVsync.
  Screen(base::Process& process, base::TaskRunner& runner,
         std::function<void(base::TimePoint)> on_vsync);

  // Takes rows of red, green, blue and alpha bytes.
  void Show(std::span<const uint8_t> rgba, uint32_t width, uint32_t height);
  void RequestVsync();

 private:
  void Connect(std::unique_ptr<base::Channel> channel);
  void OnMessage(const proto::GpuToRenderer& message);
  void SendPicture();
  void SendWish(bool wants_vsync);

  base::Process& process_;
  base::TaskRunner& runner_;
  std::function<void(base::TimePoint)> on_vsync_;
  // A newer picture takes the place of one that has not been sent.
  std::mutex mutex_;
  proto::TileUpload picture_;
  bool is_picture_new_ = false;

  // The runner's.
  std::optional<base::Endpoint<proto::RendererToGpu, proto::GpuToRenderer>> gpu_;
  bool awaits_present_ = false;
  bool needs_vsync_ = false;
  bool has_asked_for_vsync_ = false;
};

}  // namespace plugin
