#include "renderer_proc/renderer_role.h"

#include "base/endpoint.h"
#include "base/idle_report.h"
#include "proto/renderer.pb.h"
#include "proto/settings.pb.h"
#include "renderer_proc/compositor/compositor.h"
#include "renderer_proc/hang_watch.h"
#include "renderer_proc/node/files.h"
#include "renderer_proc/node/main_script.h"
#include "renderer_proc/page.h"
#include "renderer_proc/threads/event_trigger_thread.h"
#include "renderer_proc/threads/http_thread.h"
#include "renderer_proc/web/core/agent.h"
#include "renderer_proc/web/core/agent_cluster.h"

namespace renderer {
namespace {

// The renderer's threads, and its channel to the browser process. That channel is heard on the
// compositor thread, so that input and questions get through while the main thread is stuck.
class RendererRole final : public base::Role, private web::BrowserLink {
 public:
  explicit RendererRole(base::Process& process)
      : process_(process),
        starting_(process.activity()),
        // First, so that the engine starts up while the rest does.
        main_waiter_(process.StartLoopThread(
            "main", [this](base::Waiter& waiter) { RunMainThread(waiter); })) {
    process.OnChannel(
        base::Method::kRendererControl, compositor_.runner(),
        [this](std::unique_ptr<base::Channel> channel) { Connect(std::move(channel)); });
  }

 private:
  void Connect(std::unique_ptr<base::Channel> channel) {
    browser_.emplace(process_, std::move(channel));
    browser_->Listen(
        compositor_.runner(),
        {.on_message = [this](proto::BrowserToRenderer& message) { OnMessage(message); }});
  }

  void OnMessage(proto::BrowserToRenderer& message) {
    switch (message.body_case()) {
      default:
        return;
      case proto::BrowserToRenderer::kNavigate:
        if (has_navigation_) return;
        navigation_ = std::move(*message.mutable_navigate());
        has_navigation_ = true;
        return main_waiter_.Wake();
      case proto::BrowserToRenderer::kInput:
        return compositor_.HandleInput(message.input());
      case proto::BrowserToRenderer::kReportWhenIdle:
        return base::AnswerWhenIdle(process_, *browser_);
      case proto::BrowserToRenderer::kFlush: {
        proto::RendererToBrowser answer;
        answer.mutable_flushed();
        return Send("flushed", answer);
      }
      case proto::BrowserToRenderer::kFileResult:
        return files_.DidAnswer(*message.mutable_file_result());
      case proto::BrowserToRenderer::BODY_NOT_SET:
        return;
    }
  }

  void RunMainThread(base::Waiter& waiter) {
    web::Agent agent(services_, waiter, 0);
    HangWatch hang_watch(agent);
    starting_ = {};
    agent.loop().BlockUntil([this] { return has_navigation_.load(); });
    if (process_.options().node_loop()) {
      node::RunMainScript(agent, navigation_, files_);
      // The browser ends this process. Until then the other threads may still use the agent.
      for (;;) waiter.Wait();
    }
    OpenPage(agent, navigation_, compositor_, event_trigger_);
    agent.loop().Run();
  }

  void Send(std::string_view name, proto::RendererToBrowser& message) override {
    browser_->Send(name, message);
  }
  void WaitForRoom() override { browser_->WaitForRoom(); }

  base::Process& process_;
  base::KeepAlive starting_;
  std::optional<base::Endpoint<proto::RendererToBrowser, proto::BrowserToRenderer>> browser_;
  proto::Navigate navigation_;
  std::atomic<bool> has_navigation_ = false;

  threads::TimerThread timer_thread_{process_};
  web::AgentCluster agents_;
  const web::Services services_ = {process_, timer_thread_, http_thread_, *this, agents_};
  node::Files files_{*this};
  base::Waiter& main_waiter_;

  // The main thread uses these only once it has been told where to go.
  threads::HttpThread http_thread_{process_};
  threads::EventTriggerThread event_trigger_{process_};
  compositor::Compositor compositor_{
      process_, [this](const proto::InputEvent& event, std::function<void(bool)> on_handled) {
        event_trigger_.PostInput(event, std::move(on_handled));
      }};
};

}  // namespace

std::unique_ptr<base::Role> StartRole(base::Process& process) {
  return std::make_unique<RendererRole>(process);
}

}  // namespace renderer
