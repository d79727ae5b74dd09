#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string_view>

#include "base/process.h"
#include "gpu_proc/compose.h"

namespace proto {
class GpuToBrowser;
}

namespace gpu {

// The pixels that the user would see, and pictures of them for the browser process.
class Screen {
 public:
  // May be called from any thread.
  using Sender = std::function<void(std::string_view name, proto::GpuToBrowser&)>;

  Screen(base::Process& process, base::TaskRunner& runner, Sender send);

  const Area& area() const { return area_; }

  // Composes the damaged part of a page's frame, and returns when it was presented.
  base::TimePoint Present(uint32_t page, const Frame& frame, const Area& damage,
                          const PluginPictures& plugins, base::TimePoint vsync);
  void PresentCrash();

  void RecordFilmstrip(bool live);
  void SendScreenshot();

 private:
  Bitmap& bitmap();
  void AddToFilmstrip(base::TimePoint time);
  void Encode(base::TimePoint time);
  void EncodeSkippedFrame();

  base::Process& process_;
  base::TaskRunner& runner_;
  Sender send_;
  Area area_;
  // Has no pixels until somebody needs them.
  Bitmap bitmap_;

  // Set while a filmstrip is being recorded.
  base::TaskRunner* encoder_ = nullptr;
  bool is_live_ = false;
  std::atomic<size_t> pixels_to_encode_ = 0;
  // When what is on the screen was presented, if the live filmstrip has not had it.
  std::optional<base::TimePoint> skipped_;
};

}  // namespace gpu
