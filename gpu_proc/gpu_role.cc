#include "gpu_proc/gpu_role.h"

#include <atomic>
#include <map>

#include "absl/strings/str_format.h"
#include "base/endpoint.h"
#include "base/idle_report.h"
#include "gpu_proc/compose.h"
#include "gpu_proc/surface.h"
#include "gpu_proc/vsync_source.h"
#include "proto/gpu.pb.h"
#include "proto/settings.pb.h"

namespace gpu {
namespace {

// Past this many pixels waiting for the encoder, the filmstrip holds up the frames.
constexpr size_t kMaxPixelsToEncode = size_t{64} << 20;

struct Renderer {
  Renderer(base::Process& process, std::unique_ptr<base::Channel> channel, const Area& screen)
      : endpoint(process, std::move(channel)), surface(screen) {}

  base::Endpoint<proto::GpuToRenderer, proto::RendererToGpu> endpoint;
  Surface surface;
  bool wants_begin_frames = false;
};

std::string Describe(const Area& area) {
  if (area.empty()) return "";
  return absl::StrFormat("%d,%d %dx%d", area.left, area.top, area.width(), area.height());
}

class GpuRole : public base::Role {
 public:
  explicit GpuRole(base::Process& process)
      : process_(process),
        runner_(process.StartTaskRunner("display")),
        screen_area_{0, 0, settings().display().width(), settings().display().height()},
        vsync_(process, runner_, [this](const Vsync& vsync) { SendBeginFrame(vsync); }) {
    process.OnChannel(base::Method::kGpuControl, runner_,
                      [this](auto channel) { ConnectBrowser(std::move(channel)); });
    process.OnChannel(base::Method::kGpuFrames, runner_,
                      [this](auto channel) { ConnectRenderer(std::move(channel)); });
  }

 private:
  const proto::Settings& settings() const { return process_.options().settings(); }

  void ConnectBrowser(std::unique_ptr<base::Channel> channel) {
    browser_.emplace(process_, std::move(channel));
    browser_->Listen(runner_, {.on_message = [this](auto& message) { OnBrowserMessage(message); }});
  }

  void OnBrowserMessage(const proto::BrowserToGpu& message) {
    if (message.has_report_when_idle()) base::AnswerWhenIdle(process_, *browser_);
    if (message.has_show_renderer()) Show(message.show_renderer().process());
    if (message.has_take_screenshot()) SendScreenshot();
    if (message.has_record_filmstrip() && !encoder_) {
      encoder_ = &process_.StartTaskRunner("filmstrip");
    }
  }

  void ConnectRenderer(std::unique_ptr<base::Channel> channel) {
    const base::ProcessId id = channel->info().peer;
    Disconnect(id);
    Renderer& renderer =
        renderers_.try_emplace(id, process_, std::move(channel), screen_area_).first->second;
    const auto on_message = [this, id, &renderer](const proto::RendererToGpu& message) {
      if (!OnRendererMessage(renderer, message)) Disconnect(id);
    };
    renderer.endpoint.Listen(
        runner_, {.on_message = on_message, .on_closed = [this, id] { Disconnect(id); }});
  }

  // The renderer's last frame stays on the screen.
  void Disconnect(base::ProcessId id) {
    renderers_.erase(id);
    UpdateVsync();
  }

  // Returns false if the message breaks a rule.
  bool OnRendererMessage(Renderer& renderer, const proto::RendererToGpu& message) {
    switch (message.body_case()) {
      case proto::RendererToGpu::kWantBeginFrames:
        renderer.wants_begin_frames = message.want_begin_frames().wanted();
        UpdateVsync();
        return true;
      case proto::RendererToGpu::kUploadTiles:
        return std::ranges::all_of(message.upload_tiles().tiles(), [&renderer](const auto& tile) {
          return renderer.surface.Upload(tile, renderer.endpoint.shared_memory());
        });
      case proto::RendererToGpu::kFrame:
        return OnFrame(renderer, message.frame());
      case proto::RendererToGpu::BODY_NOT_SET:
        break;
    }
    return false;
  }

  bool OnFrame(Renderer& renderer, const proto::CompositorFrame& frame) {
    if (!renderer.surface.Submit(frame)) return false;
    proto::GpuToRenderer reply;
    reply.mutable_did_present()->set_main_frame(frame.main_frame());
    if (&renderer == shown()) {
      const Area damage =
          std::exchange(damage_everything_, false) ? screen_area_ : renderer.surface.damage();
      Draw(renderer.surface.frame(), damage);
      reply.mutable_did_present()->set_time(base::ToWire(Present(frame, damage)));
    }
    renderer.endpoint.Send("DidPresent", reply);
    return true;
  }

  Renderer* shown() {
    const auto found = renderers_.find(shown_id_);
    return found == renderers_.end() ? nullptr : &found->second;
  }

  void Show(base::ProcessId id) {
    shown_id_ = id;
    // With no frame to show yet, the screen keeps what was last seen.
    if (shown() && !shown()->surface.frame().steps.empty()) {
      Draw(shown()->surface.frame(), screen_area_);
    }
    damage_everything_ = true;
    UpdateVsync();
  }

  void UpdateVsync() { vsync_.SetWanted(shown() && shown()->wants_begin_frames); }

  void SendBeginFrame(const Vsync& vsync) {
    proto::GpuToRenderer message;
    proto::BeginFrame& begin = *message.mutable_begin_frame();
    begin.set_frame_time(base::ToWire(vsync.time));
    begin.set_deadline(base::ToWire(vsync.deadline));
    begin.set_interval(vsync.interval.count());
    shown()->endpoint.Send("BeginFrame", message);
  }

  Bitmap& screen() {
    if (screen_.pixels.empty()) {
      screen_ = Bitmap::Filled(screen_area_.width(), screen_area_.height(), kWhite);
    }
    return screen_;
  }

  void Draw(const Frame& frame, const Area& damage) {
    const trace::Slice slice(trace::Category::kStep, "compose", 0, Describe(damage));
    if (process_.options().make_pixels()) Compose(frame, damage, screen());
    process_.clock().Spend(base::Duration(settings().cost().compose()));
  }

  // Chromium: with no monitor to wait for, a frame counts as presented once it is composed.
  base::TimePoint Present(const proto::CompositorFrame& frame, const Area& damage) {
    const trace::Slice slice(trace::Category::kStep, "present");
    const base::TimePoint now = process_.clock().Now();
    trace::Mark(trace::MarkKind::kFramePresented,
                {.detail = Describe(damage),
                 .id = frame.main_frame(),
                 .other_time = base::FromWire(frame.frame_time())});
    if (encoder_ && !damage.empty()) AddToFilmstrip(now);
    return now;
  }

  void AddToFilmstrip(base::TimePoint time) {
    const bool encoder_is_behind =
        (pixels_to_encode_ += screen().pixels.size()) > kMaxPixelsToEncode;
    auto encode = [this, time, picture = screen()] {
      proto::GpuToBrowser message;
      message.mutable_filmstrip_frame()->set_time(base::ToWire(time));
      message.mutable_filmstrip_frame()->set_png(EncodePng(picture));
      browser_->Send("filmstrip frame", message);
      pixels_to_encode_ -= picture.pixels.size();
    };
    if (encoder_is_behind) return encode();
    encoder_->Post("encode PNG", std::move(encode));
  }

  void SendScreenshot() {
    auto send = [this, picture = screen()] {
      proto::GpuToBrowser message;
      message.mutable_screenshot()->set_png(EncodePng(picture));
      browser_->Send("screenshot", message);
    };
    if (!encoder_) return send();
    // The answer goes behind the filmstrip's frames.
    encoder_->Post("encode PNG", std::move(send));
  }

  base::Process& process_;
  base::TaskRunner& runner_;
  const Area screen_area_;
  VsyncSource vsync_;
  std::optional<base::Endpoint<proto::GpuToBrowser, proto::BrowserToGpu>> browser_;
  std::map<base::ProcessId, Renderer> renderers_;
  base::ProcessId shown_id_ = base::kBrowserProcess;
  // The screen may hold another renderer's pixels.
  bool damage_everything_ = false;
  // Has no pixels until somebody needs them.
  Bitmap screen_;
  // Set while a filmstrip is being recorded.
  base::TaskRunner* encoder_ = nullptr;
  std::atomic<size_t> pixels_to_encode_ = 0;
};

}  // namespace

std::unique_ptr<base::Role> StartRole(base::Process& process) {
  return std::make_unique<GpuRole>(process);
}

}  // namespace gpu
