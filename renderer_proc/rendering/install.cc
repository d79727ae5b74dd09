#include "renderer_proc/rendering/install.h"

#include "renderer_proc/rendering/animation_frames.h"
#include "renderer_proc/rendering/rendering_task.h"
#include "script/bindings.h"

namespace rendering {

void Install(dom::Window& window, compositor::Compositor& compositor,
             std::vector<std::string> /*target_selectors*/) {
  window.Attach<RenderingTask>(window, compositor);
  script::ExtendGlobal([&window](script::Members& members) {
    members.Function("requestAnimationFrame", [&window](const script::Function& callback) {
      window.loop().RequestFrame();
      window.loop().DidRequestAnimationFrame();
      return window.Get<AnimationFrames>().Request(callback);
    });
    members.Function("cancelAnimationFrame",
                     [&window](uint32_t handle) { window.Get<AnimationFrames>().Cancel(handle); });
  });
}

void WillFireLoad(dom::Window& /*window*/) {}

}  // namespace rendering
