#include "gpu_proc/gpu_role.h"

#include <map>

#include "base/endpoint.h"
#include "base/idle_report.h"
#include "gpu_proc/screen.h"
#include "gpu_proc/surface.h"
#include "gpu_proc/vsync_source.h"
#include "proto/gpu.pb.h"

namespace gpu {
namespace {

constexpr size_t kMaxPagesInRenderer = 4096;

struct Page {
  Page(const Area& screen, size_t& tile_memory) : surface(screen, tile_memory) {}

  Surface surface;
  bool wants_begin_frames = false;
};

// A renderer, or a plugin, which counts as having one page.
struct Client {
  Client(base::Process& process, std::unique_ptr<base::Channel> channel)
      : id(channel->info().peer), endpoint(process, std::move(channel)) {}

  base::ProcessId id;
  base::Endpoint<proto::GpuToRenderer, proto::RendererToGpu> endpoint;
  size_t tile_memory = 0;
  std::map<uint32_t, Page> pages;
};

class GpuRole : public base::Role {
 public:
  explicit GpuRole(base::Process& process)
      : process_(process),
        runner_(process.StartTaskRunner("display")),
        screen_(process, runner_, [this](auto name, auto& sent) { browser_->Send(name, sent); }),
        vsync_(process, runner_, [this](const Vsync& vsync) { SendBeginFrames(vsync); }) {
    process.OnChannel(base::Method::kGpuControl, runner_,
                      [this](auto channel) { ConnectBrowser(std::move(channel)); });
    process.OnChannel(base::Method::kGpuFrames, runner_,
                      [this](auto channel) { ConnectClient(std::move(channel)); });
  }

 private:
  void ConnectBrowser(std::unique_ptr<base::Channel> channel) {
    browser_.emplace(process_, std::move(channel));
    browser_->Listen(runner_, {.on_message = [this](auto& message) { OnBrowserMessage(message); }});
  }

  void OnBrowserMessage(const proto::BrowserToGpu& message) {
    if (message.has_report_when_idle()) base::AnswerWhenIdle(process_, *browser_);
    if (message.has_show_renderer()) Show(message.show_renderer());
    if (message.has_take_screenshot()) screen_.SendScreenshot();
    if (message.has_record_filmstrip()) screen_.RecordFilmstrip(message.record_filmstrip().live());
  }

  void ConnectClient(std::unique_ptr<base::Channel> channel) {
    const base::ProcessId id = channel->info().peer;
    Disconnect(id);
    Client& client = clients_.try_emplace(id, process_, std::move(channel)).first->second;
    const auto on_message = [this, &client](const proto::RendererToGpu& message) {
      if (!OnClientMessage(client, message)) return DidLose(client.id);
      UpdateVsync();
    };
    client.endpoint.Listen(runner_,
                           {.on_message = on_message, .on_closed = [this, id] { DidLose(id); }});
  }

  void DidLose(base::ProcessId id) {
    Disconnect(id);
    proto::GpuToBrowser message;
    message.set_lost_client(id);
    if (browser_) browser_->Send("lost client", message);
  }

  // A renderer's last frame stays on the screen. A plugin's box turns grey.
  void Disconnect(base::ProcessId id) {
    clients_.erase(id);
    if (plugin_pictures_.erase(id) > 0) PresentPlugin(id);
    UpdateVsync();
  }

  // These return false if the message breaks a rule.
  bool OnClientMessage(Client& client, const proto::RendererToGpu& message) {
    Page& page =
        client.pages.try_emplace(message.page(), screen_.area(), client.tile_memory).first->second;
    if (client.pages.size() > kMaxPagesInRenderer) return false;
    switch (message.body_case()) {
      case proto::RendererToGpu::kWantBeginFrames:
        page.wants_begin_frames = message.want_begin_frames().wanted();
        return true;
      case proto::RendererToGpu::kUploadTiles:
        return std::ranges::all_of(message.upload_tiles().tiles(), [&](const auto& tile) {
          return page.surface.Upload(tile, client.endpoint.shared_memory());
        });
      case proto::RendererToGpu::kFrame:
        return OnFrame(client, page, message);
      case proto::RendererToGpu::kRemovePage:
        return client.pages.erase(message.page()) > 0;
      case proto::RendererToGpu::kPicture:
        return OnPicture(client, message.picture());
      case proto::RendererToGpu::BODY_NOT_SET:
        break;
    }
    return false;
  }

  bool OnFrame(Client& client, Page& page, const proto::RendererToGpu& message) {
    const proto::CompositorFrame& frame = message.frame();
    if (!page.surface.Submit(frame)) return false;
    proto::GpuToRenderer reply;
    reply.set_page(message.page());
    reply.mutable_did_present()->set_main_frame(frame.main_frame());
    if (&page == ShownPage()) {
      reply.mutable_did_present()->set_time(
          base::ToWire(Present(page.surface.damage(), base::FromWire(frame.frame_time()))));
    }
    client.endpoint.Send("DidPresent", reply);
    return true;
  }

  bool OnPicture(Client& plugin, const proto::TileUpload& upload) {
    std::optional<Bitmap> picture =
        ReadUpload(upload, proto::TileUpload::MAX_PLUGIN_SIDE, plugin.endpoint.shared_memory());
    if (!picture) return false;
    plugin_pictures_[plugin.id] = std::move(*picture);
    proto::GpuToRenderer reply;
    reply.mutable_did_present()->set_time(base::ToWire(PresentPlugin(plugin.id)));
    plugin.endpoint.Send("DidPresent", reply);
    return true;
  }

  void Show(const proto::ShowRenderer& show) {
    shown_ = show.crashed() ? proto::ShowRenderer() : show;
    damage_everything_ = true;
    if (show.crashed()) screen_.PresentCrash();
    if (const Page* page = ShownPage(); page && !page->surface.frame().clips.empty()) {
      Present(screen_.area(), process_.clock().Now());
    }
    UpdateVsync();
  }

  Page* FindPage(base::ProcessId process, uint32_t page) {
    const auto client = clients_.find(process);
    if (client == clients_.end()) return nullptr;
    const auto found = client->second.pages.find(page);
    return found == client->second.pages.end() ? nullptr : &found->second;
  }
  Page* ShownPage() { return FindPage(shown_.process(), shown_.page()); }

  // Presents the shown page's latest frame.
  base::TimePoint Present(const Area& damage, base::TimePoint vsync) {
    return screen_.Present(shown_.page(), ShownPage()->surface.frame(),
                           std::exchange(damage_everything_, false) ? screen_.area() : damage,
                           plugin_pictures_, vsync);
  }

  // Returns zero if the plugin is not on the screen.
  base::TimePoint PresentPlugin(base::ProcessId plugin) {
    const Page* page = ShownPage();
    const Area box = page ? page->surface.frame().BoundsOfPlugin(plugin) : Area();
    return box.empty() ? base::TimePoint() : Present(box, process_.clock().Now());
  }

  // Who gets vsync: the shown page and the plugins that it has on the screen, if they ask.
  std::map<base::ProcessId, uint32_t> VsyncListeners() {
    std::map<base::ProcessId, uint32_t> listeners;
    const Page* shown = ShownPage();
    if (!shown) return listeners;
    if (shown->wants_begin_frames) listeners.emplace(shown_.process(), shown_.page());
    for (const Frame::Step& step : shown->surface.frame().steps) {
      if (!step.plugin || step.plugin == shown_.process() || step.bounds.empty()) continue;
      const Page* plugin = FindPage(step.plugin, 0);
      if (plugin && plugin->wants_begin_frames) listeners.emplace(step.plugin, 0);
    }
    return listeners;
  }

  void UpdateVsync() { vsync_.SetWanted(!VsyncListeners().empty()); }

  void SendBeginFrames(const Vsync& vsync) {
    for (const auto& [process, page] : VsyncListeners()) {
      proto::GpuToRenderer message;
      message.set_page(page);
      proto::BeginFrame& begin = *message.mutable_begin_frame();
      begin.set_frame_time(base::ToWire(vsync.time));
      begin.set_deadline(base::ToWire(vsync.deadline));
      begin.set_interval(vsync.interval.count());
      clients_.at(process).endpoint.Send("BeginFrame", message);
    }
  }

  base::Process& process_;
  base::TaskRunner& runner_;
  Screen screen_;
  VsyncSource vsync_;
  std::optional<base::Endpoint<proto::GpuToBrowser, proto::BrowserToGpu>> browser_;
  std::map<base::ProcessId, Client> clients_;
  PluginPictures plugin_pictures_;
  proto::ShowRenderer shown_;
  // The screen may hold another page's pixels.
  bool damage_everything_ = false;
};

}  // namespace

std::unique_ptr<base::Role> StartRole(base::Process& process) {
  return std::make_unique<GpuRole>(process);
}

}  // namespace gpu
