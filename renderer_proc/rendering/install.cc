#include "renderer_proc/rendering/install.h"

#include "renderer_proc/paint/install.h"
#include "renderer_proc/rendering/animation_frames.h"
#include "renderer_proc/rendering/rendering_task.h"
#include "script/bindings.h"

namespace rendering {

void Install(dom::Window& window, compositor::Compositor& compositor, uint32_t page,
             std::vector<std::string> target_selectors) {
  paint::Install(window);
  RenderingTask& task =
      window.Attach<RenderingTask>(window, compositor, page, std::move(target_selectors));
  AnimationFrames& callbacks = window.Get<AnimationFrames>();
  script::ExtendGlobal([&](script::Members& members) {
    members.Function("requestAnimationFrame", [&](const script::Function& callback) {
      task.RequestFrameUnlessInOne();
      window.loop().DidRequestAnimationFrame();
      return callbacks.Request(callback);
    });
    members.Function("cancelAnimationFrame", &AnimationFrames::Cancel, callbacks);
  });
}

void WillFireLoad(dom::Window& window) { window.Find<RenderingTask>()->targets().Report(); }

}  // namespace rendering
