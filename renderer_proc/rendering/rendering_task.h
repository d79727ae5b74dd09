#pragma once

#include "renderer_proc/compositor/compositor.h"
#include "renderer_proc/dom/window.h"

namespace rendering {

// The main thread's part of each frame: HTML's "update the rendering".
class RenderingTask : public script::Object {
 public:
  RenderingTask(dom::Window& window, compositor::Compositor& compositor);

 private:
  // For work that waits for the next frame to begin, such as a callback or an event.
  void RequestFrame();

  void Run(const compositor::BeginMainFrame& frame);

  dom::Window& window_;
  compositor::Compositor& compositor_;
  bool is_requested_ = false;
  bool is_running_ = false;
};

}  // namespace rendering
