#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/endpoint.h"
#include "proto/renderer.pb.h"
#include "renderer_proc/main_thread.h"
#include "renderer_proc/node/files.h"
#include "renderer_proc/threads/event_trigger_thread.h"
#include "renderer_proc/web/core/agent_cluster.h"
#include "renderer_proc/web/core/services.h"
#include "renderer_proc/web/workers/worker_thread.h"

namespace compositor {
class Compositor;
}
namespace plugins {
class Switchboard;
}
namespace web {
class Agent;
}

namespace renderer {

// What all the pages of a renderer use. It lives as long as the process.
struct SharedParts {
  using BrowserEndpoint = base::Endpoint<proto::RendererToBrowser, proto::BrowserToRenderer>;

  base::Process& process;
  BrowserEndpoint& browser;
  MainThread& main_thread;
  threads::TimerThread& timer_thread;
  threads::HttpThread& http_thread;
  base::TaskRunner& event_trigger_thread;
  compositor::Compositor& compositor;
  plugins::Switchboard& switchboard;
  std::atomic<int64_t>& heap_size;
};

// One page or shared worker, from its start to PageClosed, as the rest of its renderer sees it. Its
// public methods are called on the compositor thread, which hears the browser.
class PageHost final : public std::enable_shared_from_this<PageHost>, private web::BrowserLink {
 public:
  // `on_closed` is called on the compositor thread.
  PageHost(const SharedParts& parts, uint32_t id, std::function<void()> on_closed);

  void OnMessage(proto::BrowserToRenderer& message);
  threads::EventTriggerThread& event_trigger() { return event_trigger_; }

 private:
  void Navigate(proto::Navigate navigation);
  void Run(MainThread::Seat& seat, const proto::Navigate& navigation, base::KeepAlive starting);
  void StartSharedWorker(const proto::SharedWorker& request);
  void DidClose(MainThread::Seat* seat, std::string url);

  // Gives the page a task, as soon as it has a loop.
  void Post(const char* name, base::Closure steps);
  void Connect(std::shared_ptr<loop::Inbox> inbox);

  void Send(std::string_view name, proto::RendererToBrowser& message) override;
  void WaitForRoom() override { parts_.browser.WaitForRoom(); }

  const SharedParts& parts_;
  const uint32_t id_;
  std::function<void()> on_closed_;
  web::AgentCluster agents_{*this};
  const web::Services services_;
  threads::EventTriggerThread event_trigger_;
  node::Files files_{*this};
  std::optional<web::WorkerThread> shared_worker_;

  std::mutex mutex_;
  std::shared_ptr<loop::Inbox> inbox_;
  std::vector<std::pair<const char*, base::Closure>> early_tasks_;
};

}  // namespace renderer
