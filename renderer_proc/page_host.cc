#include "renderer_proc/page_host.h"

#include "absl/cleanup/cleanup.h"
#include "proto/settings.pb.h"
#include "renderer_proc/compositor/compositor.h"
#include "renderer_proc/hang_watch.h"
#include "renderer_proc/html/page_lifecycle.h"
#include "renderer_proc/node/main_script.h"
#include "renderer_proc/page.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/core/memory_watch.h"
#include "renderer_proc/web/storage/storage.h"

namespace renderer {

using Message = proto::BrowserToRenderer;
using web::GlobalScope;

PageHost::PageHost(const SharedParts& parts, uint32_t id, std::function<void()> on_closed)
    : parts_(parts),
      id_(id),
      on_closed_(std::move(on_closed)),
      services_{parts.process, parts.timer_thread, parts.http_thread, *this, agents_},
      event_trigger_(parts.event_trigger_thread) {
  agents_.page_agent_number = uint64_t{id - 1} << 32;
  agents_.renderer_heap_size = &parts.heap_size;
}

void PageHost::OnMessage(Message& message) {
  switch (message.body_case()) {
    case Message::kNavigate:
      return Navigate(std::move(*message.mutable_navigate()));
    case Message::kSetHidden:
      return Post("visibilitychange", [hide = message.set_hidden()] {
        html::PageLifecycle::Current().SetHidden(hide);
      });
    case Message::kClosePage:
      if (shared_worker_) return shared_worker_.reset();
      return Post("unload", [] { html::PageLifecycle::Current().Unload(); });
    case Message::kStorageContents:
      agents_.storage_contents =
          std::make_shared<proto::StorageContents>(std::move(*message.mutable_storage_contents()));
      return inbox_->Wake();
    case Message::kStorageEvent:
      return Post("storage event", [event = std::move(*message.mutable_storage_event())] {
        web::DidChangeStorage(GlobalScope::Current(), event);
      });
    case Message::kStorageSeen:
      return Post("storage confirmed", [number = message.storage_seen()] {
        web::DidConfirmStorage(GlobalScope::Current(), number);
      });
    case Message::kBroadcast:
      return agents_.broadcast_channels.Receive(*message.mutable_broadcast());
    case Message::kPortMessage:
      return agents_.ports.Receive(*message.mutable_port_message());
    case Message::kStartSharedWorker:
      return StartSharedWorker(message.start_shared_worker());
    case Message::kFileResult:
      return files_.DidAnswer(*message.mutable_file_result());
    default:
      return;
  }
}

void PageHost::Navigate(proto::Navigate navigation) {
  agents_.owner = weak_from_this();
  parts_.main_thread.Start(
      [self = shared_from_this(), navigation = std::move(navigation),
       starting = base::KeepAlive(parts_.process.activity())](MainThread::Seat& seat) mutable {
        self->Run(seat, navigation, std::move(starting));
      });
}

void PageHost::Run(MainThread::Seat& seat, const proto::Navigate& navigation,
                   base::KeepAlive starting) {
  web::Agent agent(services_, seat, agents_.page_agent_number);
  starting = {};  // The loop has its own now.
  const absl::Cleanup stop_watching = [watch = HangWatch::Start(agent)] { watch->Stop(); };
  const web::MemoryWatch memory_watch(agent);
  Connect(agent.loop().inbox());
  if (parts_.process.options().node_loop()) {
    node::RunMainScript(agent, navigation, files_);
    // The browser ends this process. Until then the other threads may still use the agent.
    for (;;) seat.Wait(base::kNever);
  }
  OpenPage(agent, id_, navigation, parts_.compositor, event_trigger_, parts_.switchboard);
  agent.loop().AddObserver(seat);
  agent.loop().Run();
  // The browser need not wait while the page's objects are freed.
  parts_.compositor.runner().Post(
      "page closed", [self = shared_from_this(), &seat, url = GlobalScope::Current().url()] {
        self->DidClose(&seat, url);
      });
}

void PageHost::StartSharedWorker(const proto::SharedWorker& request) {
  agents_.owner = weak_from_this();
  web::WorkerStart start = {.kind = web::WorkerStart::Kind::kShared,
                            .is_module = request.is_module(),
                            .name = request.name(),
                            .script = {.url = net::Url::Parse(request.url()).value()},
                            .time_origin = parts_.process.clock().Now(),
                            .pipe = agents_.ports.Accept(0)};
  start.on_script_run = [] {};
  start.on_error = [this](const web::WorkerError&) {
    proto::RendererToBrowser message;
    message.mutable_navigation_failed();
    Send("shared worker failed", message);
  };
  start.on_end = [this] {
    parts_.compositor.runner().Post("shared worker ended",
                                    [self = shared_from_this()] { self->DidClose(nullptr, ""); });
  };
  shared_worker_.emplace(services_, std::move(start));
}

void PageHost::DidClose(MainThread::Seat* seat, std::string url) {
  if (seat) seat->Vacate();
  parts_.compositor.RemovePage(id_);
  // Input that is on its way still finds its queue.
  parts_.event_trigger_thread.Post("forget a page", [self = shared_from_this()] {});
  proto::RendererToBrowser message;
  message.mutable_page_closed()->set_url(std::move(url));
  Send("page closed", message);
  on_closed_();
}

void PageHost::Post(const char* name, base::Closure steps) {
  const std::lock_guard lock(mutex_);
  if (inbox_) return inbox_->Post(loop::TaskSource::kDomManipulation, name, std::move(steps));
  early_tasks_.emplace_back(name, std::move(steps));
}

void PageHost::Connect(std::shared_ptr<loop::Inbox> inbox) {
  const std::lock_guard lock(mutex_);
  inbox_ = std::move(inbox);
  for (auto& [name, steps] : std::exchange(early_tasks_, {})) {
    inbox_->Post(loop::TaskSource::kDomManipulation, name, std::move(steps));
  }
}

void PageHost::Send(std::string_view name, proto::RendererToBrowser& message) {
  message.set_page(id_);
  parts_.browser.Send(name, message);
}

}  // namespace renderer
