#include "renderer_proc/rendering/rendering_task.h"

#include "renderer_proc/paint/layer_tree.h"
#include "renderer_proc/rendering/animation_frames.h"

namespace rendering {

RenderingTask::RenderingTask(dom::Window& window, compositor::Compositor& compositor)
    : window_(window), compositor_(compositor) {
  const auto begin_main_frame = [this, inbox = window.loop().inbox()](auto frame) {
    inbox->Post(loop::TaskSource::kRendering, "update the rendering",
                [this, frame = std::move(frame)] { Run(frame); });
  };
  compositor.SetClient({begin_main_frame, [](uint64_t, base::TimePoint) {}});
  window.loop().SetFrameRequester([this] { RequestFrame(); });
}

void RenderingTask::RequestFrame() {
  // The document asks again when it is no longer blocked.
  if (is_requested_ || window_.document().IsRenderBlocked()) return;
  is_requested_ = true;
  window_.loop().SetFramePending(true);
  if (!is_running_) compositor_.RequestMainFrame();
}

void RenderingTask::Run(const compositor::BeginMainFrame& frame) {
  is_running_ = true;
  is_requested_ = false;
  window_.loop().SetNextFrameTime(frame.frame_time + frame.interval);
  window_.Get<AnimationFrames>().Run(frame.frame_time);
  trace::Mark(trace::MarkKind::kMainFrame,
              {.name = frame.id == 1 ? "changed" : "unchanged", .id = frame.id});
  compositor_.Commit(
      {frame.id == 1 ? std::make_shared<paint::LayerTree>() : nullptr, is_requested_});
  window_.loop().SetFramePending(is_requested_);
  is_running_ = false;
}

}  // namespace rendering
