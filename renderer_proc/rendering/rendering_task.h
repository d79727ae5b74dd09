#pragma once

#include "renderer_proc/compositor/compositor.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/paint/page_painter.h"
#include "renderer_proc/rendering/targets.h"
#include "renderer_proc/web/timing/hooks.h"

namespace rendering {

// The main thread's part of each frame: HTML's "update the rendering".
class RenderingTask : public script::Object {
 public:
  RenderingTask(dom::Window& window, compositor::Compositor& compositor, compositor::PageId page,
                std::vector<std::string> target_selectors);

  // For work that a running frame looks for again before it ends: dirty style, layout or paint, or
  // an animation frame callback. For all other work there is EventLoop::RequestFrame.
  void RequestFrameUnlessInOne();

  Targets& targets() { return targets_; }

 private:
  void RequestFrame();
  void TellLoop();

  void Run(const compositor::BeginMainFrame& frame);
  void ApplyInput(const compositor::BeginMainFrame& frame);
  void RunCallbacks(base::TimePoint frame_time);
  void UpdateLayout(base::TimePoint frame_time);
  void Commit(paint::PagePainter::Result painted, web::MainFrameTiming& timing);
  void NoteLargestContent(const paint::PagePainter::Result& painted, web::MainFrameTiming& timing);

  dom::Window& window_;
  compositor::Compositor& compositor_;
  compositor::PageId page_;
  Targets targets_;

  bool is_requested_ = false;
  bool is_running_ = false;
  uint64_t layout_version_ = 0;
  int64_t largest_content_ = 0;
  bool user_has_scrolled_ = false;
};

}  // namespace rendering
