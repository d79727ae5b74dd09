#include "gpu_proc/screen.h"

#include "absl/strings/str_format.h"
#include "base/trace.h"
#include "gpu_proc/crash_picture.h"
#include "proto/gpu.pb.h"
#include "proto/settings.pb.h"

namespace gpu {
namespace {

// Past this many pixels waiting for the encoder, a full filmstrip holds up the frames.
constexpr size_t kMaxPixelsToEncode = size_t{64} << 20;

std::string Describe(const Area& area) {
  if (area.empty()) return "";
  return absl::StrFormat("%d,%d %dx%d", area.left, area.top, area.width(), area.height());
}

}  // namespace

Screen::Screen(base::Process& process, base::TaskRunner& runner, Sender send)
    : process_(process),
      runner_(runner),
      send_(std::move(send)),
      area_{0, 0, process.options().settings().display().width(),
            process.options().settings().display().height()} {}

Bitmap& Screen::bitmap() {
  if (bitmap_.pixels.empty()) bitmap_ = Bitmap::Filled(area_.width(), area_.height(), kWhite);
  return bitmap_;
}

base::TimePoint Screen::Present(uint32_t page, const Frame& frame, const Area& damage,
                                const PluginPictures& plugins, base::TimePoint vsync) {
  const std::string where = Describe(damage);
  {
    const trace::Slice slice(trace::Category::kStep, "compose", 0, where);
    if (process_.options().make_pixels()) Compose(frame, damage, bitmap(), plugins);
    process_.clock().Spend(base::Duration(process_.options().settings().cost().compose()));
  }
  // Chromium: with no monitor to wait for, a frame counts as presented once it is composed.
  const trace::Slice slice(trace::Category::kStep, "present");
  const base::TimePoint now = process_.clock().Now();
  trace::Mark(trace::MarkKind::kFramePresented,
              {.detail = where, .id = frame.main_frame, .other_time = vsync, .count = page});
  if (!damage.empty()) AddToFilmstrip(now);
  return now;
}

void Screen::PresentCrash() {
  const trace::Slice slice(trace::Category::kStep, "present", 0, "crashed tab");
  if (process_.options().make_pixels()) DrawCrashPicture(bitmap());
  AddToFilmstrip(process_.clock().Now());
}

void Screen::RecordFilmstrip(bool live) {
  if (!encoder_) encoder_ = &process_.StartTaskRunner("filmstrip");
  is_live_ = live;
}

void Screen::AddToFilmstrip(base::TimePoint time) {
  if (!encoder_) return;
  skipped_ = is_live_ && pixels_to_encode_ > 0 ? std::optional(time) : std::nullopt;
  if (!skipped_) Encode(time);
}

void Screen::Encode(base::TimePoint time) {
  const bool is_far_behind = (pixels_to_encode_ += bitmap().pixels.size()) > kMaxPixelsToEncode;
  auto encode = [this, time, picture = bitmap(), is_live = is_live_] {
    proto::GpuToBrowser message;
    message.mutable_filmstrip_frame()->set_time(base::ToWire(time));
    message.mutable_filmstrip_frame()->set_png(EncodePng(picture));
    send_("filmstrip frame", message);
    pixels_to_encode_ -= picture.pixels.size();
    if (is_live) runner_.Post(base::TaskRunner::kUnrecorded, [this] { EncodeSkippedFrame(); });
  };
  if (is_far_behind) return encode();
  encoder_->Post("encode PNG", std::move(encode));
}

void Screen::EncodeSkippedFrame() {
  if (const auto time = std::exchange(skipped_, std::nullopt)) Encode(*time);
}

void Screen::SendScreenshot() {
  auto send = [this, picture = bitmap()] {
    proto::GpuToBrowser message;
    message.mutable_screenshot()->set_png(EncodePng(picture));
    send_("screenshot", message);
  };
  if (!encoder_) return send();
  // The answer goes behind the filmstrip's frames.
  EncodeSkippedFrame();
  encoder_->Post("encode PNG", std::move(send));
}

}  // namespace gpu
