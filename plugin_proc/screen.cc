#include "plugin_proc/screen.h"

#include <cstring>

#include "proto/settings.pb.h"

namespace plugin {
namespace {

// The GPU process takes words of 0xAARRGGBB, with each colour multiplied by the alpha.
std::string Premultiply(std::span<const uint8_t> rgba) {
  std::string words(rgba.size(), '\0');
  for (size_t i = 0; i < rgba.size(); i += sizeof(uint32_t)) {
    const uint32_t alpha = rgba[i + 3];
    const auto scale = [alpha](uint32_t colour) { return (colour * alpha + 127) / 255; };
    const uint32_t word =
        alpha << 24 | scale(rgba[i]) << 16 | scale(rgba[i + 1]) << 8 | scale(rgba[i + 2]);
    std::memcpy(&words[i], &word, sizeof word);
  }
  return words;
}

}  // namespace

Screen::Screen(base::Process& process, base::TaskRunner& runner,
               std::function<void(base::TimePoint)> on_vsync)
    : process_(process), runner_(runner), on_vsync_(std::move(on_vsync)) {
  process.OnChannel(base::Method::kGpuFrames, runner,
                    [this](auto channel) { Connect(std::move(channel)); });
}

void Screen::Show(std::span<const uint8_t> rgba, uint32_t width, uint32_t height) {
  proto::TileUpload picture;
  picture.set_width(width);
  picture.set_height(height);
  if (process_.options().make_pixels()) picture.set_in_message(Premultiply(rgba));
  {
    const std::lock_guard lock(mutex_);
    picture_ = std::move(picture);
    if (std::exchange(is_picture_new_, true)) return;
  }
  runner_.Post("draw", [this] { SendPicture(); });
}

void Screen::RequestVsync() {
  runner_.Post("request vsync", [this] {
    needs_vsync_ = true;
    SendWish(true);
  });
}

// A GPU process that has been restarted knows nothing.
void Screen::Connect(std::unique_ptr<base::Channel> channel) {
  gpu_.emplace(process_, std::move(channel));
  gpu_->Listen(runner_, {.on_message = [this](const auto& message) { OnMessage(message); }});
  awaits_present_ = has_asked_for_vsync_ = false;
  {
    const std::lock_guard lock(mutex_);
    is_picture_new_ = picture_.width() > 0;
  }
  SendPicture();
  SendWish(needs_vsync_);
}

void Screen::OnMessage(const proto::GpuToRenderer& message) {
  if (message.has_did_present()) {
    awaits_present_ = false;
    SendPicture();
  } else if (std::exchange(needs_vsync_, false)) {
    on_vsync_(base::FromWire(message.begin_frame().frame_time()));
  } else {
    // Only after a vsync that nobody needed, so that an animation need not ask for each one.
    SendWish(false);
  }
}

void Screen::SendPicture() {
  if (!gpu_ || awaits_present_) return;
  proto::RendererToGpu message;
  {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(is_picture_new_, false)) return;
    proto::TileUpload& picture = *message.mutable_picture();
    const std::string& pixels = picture_.in_message();
    if (const std::span shared = gpu_->shared_memory();
        !pixels.empty() && pixels.size() <= shared.size()) {
      std::memcpy(shared.data(), pixels.data(), pixels.size());
      picture.set_width(picture_.width());
      picture.set_height(picture_.height());
      picture.set_shared_offset(0);
    } else {
      picture = picture_;
    }
  }
  awaits_present_ = true;
  gpu_->Send("picture", message);
}

void Screen::SendWish(bool wants_vsync) {
  if (!gpu_ || std::exchange(has_asked_for_vsync_, wants_vsync) == wants_vsync) return;
  proto::RendererToGpu message;
  message.mutable_want_begin_frames()->set_wanted(wants_vsync);
  gpu_->Send("WantBeginFrames", message);
}

}  // namespace plugin
