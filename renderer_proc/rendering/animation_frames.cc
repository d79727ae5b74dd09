#include "renderer_proc/rendering/animation_frames.h"

namespace rendering {

uint32_t AnimationFrames::Request(const script::Function& callback) {
  callbacks_.emplace_hint(callbacks_.end(), ++last_handle_,
                          Callback{callback, trace::Post("animation frame")});
  return last_handle_;
}

void AnimationFrames::Cancel(uint32_t handle) {
  if (const auto entry = callbacks_.extract(handle)) trace::Drop(entry.mapped().trace_id);
}

void AnimationFrames::Run(base::TimePoint frame_time) {
  // A callback that is requested from now on waits for the next frame. One that is cancelled has
  // left the map by its turn.
  const uint32_t last_of_frame = last_handle_;
  const double timestamp = scope_.ToTimestamp(frame_time);
  while (!callbacks_.empty() && callbacks_.begin()->first <= last_of_frame) {
    const script::Value callback = callbacks_.begin()->second.function;
    const trace::Slice slice(trace::Category::kStep, "animation frame",
                             callbacks_.begin()->second.trace_id);
    callbacks_.erase(callbacks_.begin());
    scope_.InvokeCallback("requestAnimationFrame", callback, {}, timestamp);
  }
}

}  // namespace rendering
