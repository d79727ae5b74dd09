#include "renderer_proc/renderer_role.h"

#include <map>

#include "base/idle_report.h"
#include "renderer_proc/compositor/compositor.h"
#include "renderer_proc/page_host.h"
#include "renderer_proc/plugins/plugin_link.h"
#include "renderer_proc/threads/http_thread.h"
#include "renderer_proc/threads/timer_thread.h"

namespace renderer {
namespace {

// The renderer's threads and pages, and its channel to the browser process. That channel is heard
// on the compositor thread, so that input and questions get through while the main thread is stuck.
class RendererRole final : public base::Role {
 public:
  explicit RendererRole(base::Process& process) : process_(process) {
    process.OnChannel(
        base::Method::kRendererControl, compositor_.runner(),
        [this](std::unique_ptr<base::Channel> channel) { Connect(std::move(channel)); });
  }

 private:
  void Connect(std::unique_ptr<base::Channel> channel) {
    browser_.emplace(process_, std::move(channel));
    parts_.emplace(process_, *browser_, main_thread_, timer_thread_, http_thread_,
                   event_trigger_thread_, compositor_, switchboard_, heap_size_);
    browser_->Listen(
        compositor_.runner(),
        {.on_message = [this](proto::BrowserToRenderer& message) { OnMessage(message); }});
  }

  void OnMessage(proto::BrowserToRenderer& message) {
    if (message.has_report_when_idle()) return base::AnswerWhenIdle(process_, *browser_);
    if (message.has_flush()) {
      proto::RendererToBrowser answer;
      answer.mutable_flushed();
      return browser_->Send("flushed", answer);
    }
    const uint32_t id = message.page();
    if (message.has_navigate() || message.has_start_shared_worker()) {
      pages_[id] = std::make_shared<PageHost>(*parts_, id, [this, id] { pages_.erase(id); });
    }
    // The page may have closed while this was on the way.
    const auto page = pages_.find(id);
    if (page == pages_.end()) return;
    if (!message.has_input()) return page->second->OnMessage(message);
    input_target_ = page->second.get();
    compositor_.HandleInput(id, message.input());
  }

  base::Process& process_;
  std::optional<SharedParts::BrowserEndpoint> browser_;
  MainThread main_thread_{process_};
  threads::TimerThread timer_thread_{process_};
  threads::HttpThread http_thread_{process_};
  base::TaskRunner& event_trigger_thread_ = process_.StartTaskRunner("event-trigger");
  plugins::Switchboard switchboard_{process_, event_trigger_thread_};
  // The page whose input the compositor is looking at.
  PageHost* input_target_ = nullptr;
  compositor::Compositor compositor_{
      process_, [this](const proto::InputEvent& event, std::function<void(bool)> on_handled) {
        input_target_->event_trigger().PostInput(event, std::move(on_handled));
      }};
  std::atomic<int64_t> heap_size_ = 0;
  std::optional<SharedParts> parts_;
  std::map<uint32_t, std::shared_ptr<PageHost>> pages_;
};

}  // namespace

std::unique_ptr<base::Role> StartRole(base::Process& process) {
  return std::make_unique<RendererRole>(process);
}

}  // namespace renderer
