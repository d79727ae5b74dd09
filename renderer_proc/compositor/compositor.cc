#include "renderer_proc/compositor/compositor.h"

#include <map>

#include "proto/renderer.pb.h"
#include "renderer_proc/compositor/pipeline.h"

namespace compositor {

struct Compositor::State : Shared {
  Pipeline* Find(PageId page) {
    const auto found = pages.find(page);
    return found == pages.end() ? nullptr : &found->second;
  }

  std::map<PageId, Pipeline> pages;
  // The run does not end between the death of a GPU process and the frames of the next.
  base::KeepAlive awaiting_gpu;
};

Compositor::Compositor(base::Process& process, InputSink pass_input_on)
    : runner_(process.StartTaskRunner("compositor")),
      state_(new State{{process, runner_, std::move(pass_input_on)}}) {
  process.OnChannel(base::Method::kGpuFrames, runner_,
                    [this](auto channel) { ConnectToGpu(std::move(channel)); });
}

Compositor::~Compositor() = default;

template <typename Work>
void Compositor::PostTo(PageId page, const char* name, Work work) {
  runner_.Post(name, [this, page, work = std::move(work)]() mutable {
    if (Pipeline* pipeline = state_->Find(page)) work(*pipeline);
  });
}

// A restarted GPU process is just a new channel.
void Compositor::ConnectToGpu(std::unique_ptr<base::Channel> channel) {
  DidLoseGpu();
  const auto on_message = [this](const proto::GpuToRenderer& message) {
    if (message.has_did_present()) state_->sink->DidPresent();
    if (Pipeline* pipeline = state_->Find(message.page())) pipeline->OnGpuMessage(message);
  };
  state_->sink.emplace(state_->process, std::move(channel), runner_,
                       FrameSink::Endpoint::Listener{on_message, [this] { DidLoseGpu(); }});
  for (auto& [page, pipeline] : state_->pages) pipeline.DidConnectToGpu();
  state_->awaiting_gpu = {};
}

void Compositor::DidLoseGpu() {
  state_->awaiting_gpu = base::KeepAlive(state_->process.activity());
  state_->sink.reset();
  for (auto& [page, pipeline] : state_->pages) pipeline.DidLoseGpu();
}

void Compositor::HandleInput(PageId page, const proto::InputEvent& event) {
  Pipeline* pipeline = state_->Find(page);
  if (!pipeline || event.type() != proto::InputEvent::WHEEL) {
    return state_->pass_input_on(event, nullptr);
  }
  const paint::Point point = {event.x(), event.y()};
  const auto scroll = [point, delta = paint::Point{0, event.wheel_delta()}](Pipeline& target) {
    target.Scroll(point, delta);
  };
  if (!pipeline->ScrollMustWait(point)) {
    scroll(*pipeline);
    return state_->pass_input_on(event, nullptr);
  }
  // A listener may call preventDefault(), so the scroll waits for the main thread.
  state_->pass_input_on(event, [this, page, scroll](bool prevented) {
    if (!prevented) PostTo(page, "wheel not cancelled", scroll);
  });
}

void Compositor::AddPage(PageId page, Client client) {
  runner_.Post("add page", [this, page, client = std::move(client)]() mutable {
    Pipeline& pipeline =
        state_->pages.try_emplace(page, *state_, page, std::move(client)).first->second;
    if (state_->sink) pipeline.DidConnectToGpu();
  });
}

void Compositor::RemovePage(PageId page) {
  runner_.Post("remove page", [this, page] {
    if (state_->pages.erase(page) > 0 && state_->sink) state_->sink->RemovePage(page);
  });
}

void Compositor::RequestMainFrame(PageId page) {
  PostTo(page, "request frame", [](Pipeline& pipeline) { pipeline.RequestMainFrame(); });
}

void Compositor::Commit(PageId page, MainFrameResult result) {
  const char* name = result.tree ? "new layer tree" : "nothing to commit";
  PostTo(page, name, [result = std::move(result)](Pipeline& pipeline) mutable {
    pipeline.DidFinishMainFrame(std::move(result));
  });
}

}  // namespace compositor
