#include "plugin_proc/plugin_role.h"

#include "absl/cleanup/cleanup.h"
#include "base/idle_report.h"
#include "plugin_proc/plugin_scope.h"
#include "plugin_proc/screen.h"
#include "renderer_proc/hang_watch.h"
#include "renderer_proc/threads/http_thread.h"
#include "renderer_proc/web/core/agent_cluster.h"
#include "renderer_proc/web/core/memory_watch.h"

namespace plugin {
namespace {

// The channels are heard on the `event-trigger` thread, which turns messages into tasks of `main`.
class PluginRole final : public base::Role, private web::BrowserLink {
 public:
  explicit PluginRole(base::Process& process) : process_(process) {
    agents_.renderer_heap_size = &heap_size_;
    process.OnChannel(base::Method::kPluginControl, runner_,
                      [this](auto channel) { ConnectBrowser(std::move(channel)); });
  }

 private:
  void ConnectBrowser(std::unique_ptr<base::Channel> channel) {
    browser_.emplace(process_, std::move(channel));
    browser_->Listen(runner_, {.on_message = [this](const proto::BrowserToPlugin& /*question*/) {
                       base::AnswerWhenIdle(process_, *browser_);
                     }});
    process_.OnChannel(base::Method::kPluginPage, runner_,
                       [this](auto page) { ConnectPage(std::move(page)); });
  }

  void ConnectPage(std::unique_ptr<base::Channel> channel) {
    const auto on_closed = [this] {
      proto::PluginToBrowser message;
      message.set_done(true);
      browser_->Send("done", message);
    };
    page_.emplace(process_, std::move(channel));
    page_->Listen(runner_, {.on_message = [this](auto& message) { OnPageMessage(message); },
                            .on_closed = on_closed});
  }

  void OnPageMessage(proto::PageToPlugin& message) {
    if (message.has_start()) {
      if (std::exchange(has_started_, true)) return;
      process_.StartLoopThread(
          "main", [this, start = message.start(), starting = base::KeepAlive(process_.activity())](
                      base::Waiter& waiter) mutable { Run(waiter, start, std::move(starting)); });
    }
    const char* name = message.has_call() ? "call from page" : "message from page";
    const char* task_name = message.has_start() ? "plugin script" : name;
    Post(task_name, [message = std::move(message)] { PluginScope::Current().Receive(message); });
  }

  void OnVsync(base::TimePoint time) {
    Post("animation frame", [time] { PluginScope::Current().RunAnimationFrames(time); });
  }

  // All have one source, so they keep their order. They wait here until `main` has a loop.
  void Post(const char* name, base::Closure steps) {
    if (inbox_) return inbox_->Post(loop::TaskSource::kPostedMessage, name, std::move(steps));
    early_tasks_.emplace_back(name, std::move(steps));
  }

  void Run(base::Waiter& waiter, const proto::StartPlugin& start, base::KeepAlive starting) {
    web::Agent agent(services_, waiter, start.agent());
    const absl::Cleanup stop_watching = [watch = renderer::HangWatch::Start(agent)] {
      watch->Stop();
    };
    const web::MemoryWatch memory_watch(agent);
    PluginScope::Install(agent, start, screen_,
                         [this](auto name, auto& message) { page_->Send(name, message); });
    runner_.Post("open inbox", [this, inbox = agent.loop().inbox()] {
      inbox_ = inbox;
      for (auto& [name, steps] : std::exchange(early_tasks_, {})) Post(name, std::move(steps));
    });
    starting = {};
    agent.loop().Run();
  }

  // What the parts that come from the renderer would tell the browser.
  void Send(std::string_view name, proto::RendererToBrowser& message) override {
    if (message.has_console()) {
      proto::PluginToPage line;
      *line.mutable_console() = std::move(*message.mutable_console());
      page_->Send(name, line);
    } else if (message.has_hung() || message.has_out_of_memory()) {
      proto::PluginToBrowser report;
      if (message.has_hung()) *report.mutable_hung() = message.hung();
      if (message.has_out_of_memory()) report.mutable_out_of_memory();
      browser_->Send(name, report);
    }
  }
  void WaitForRoom() override { page_->WaitForRoom(); }

  base::Process& process_;
  base::TaskRunner& runner_ = process_.StartTaskRunner("event-trigger");
  std::optional<base::Endpoint<proto::PluginToBrowser, proto::BrowserToPlugin>> browser_;
  std::optional<base::Endpoint<proto::PluginToPage, proto::PageToPlugin>> page_;
  Screen screen_{process_, runner_, [this](base::TimePoint time) { OnVsync(time); }};
  bool has_started_ = false;
  std::shared_ptr<loop::Inbox> inbox_;
  std::vector<std::pair<const char*, base::Closure>> early_tasks_;

  threads::TimerThread timer_thread_{process_};
  threads::HttpThread http_thread_{process_};
  std::atomic<int64_t> heap_size_ = 0;
  web::AgentCluster agents_{*this};
  const web::Services services_ = {process_, timer_thread_, http_thread_, *this, agents_};
};

}  // namespace

std::unique_ptr<base::Role> StartRole(base::Process& process) {
  return std::make_unique<PluginRole>(process);
}

}  // namespace plugin
