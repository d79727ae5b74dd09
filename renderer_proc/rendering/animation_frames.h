#pragma once

#include <cstdint>
#include <map>

#include "renderer_proc/web/core/global_scope.h"

namespace rendering {

// HTML's "map of animation frame callbacks".
class AnimationFrames : public script::Object {
 public:
  explicit AnimationFrames(web::GlobalScope& scope) : scope_(scope) {}

  uint32_t Request(const script::Function& callback);
  void Cancel(uint32_t handle);
  bool empty() const { return callbacks_.empty(); }

  // HTML's "run the animation frame callbacks".
  void Run(base::TimePoint frame_time);

  void Trace(script::Tracer& tracer) const override { tracer.Visit(callbacks_); }

 private:
  struct Callback {
    script::Traced function;
    trace::Id trace_id;

    void Trace(script::Tracer& tracer) const { tracer.Visit(function); }
  };

  web::GlobalScope& scope_;
  std::map<uint32_t, Callback> callbacks_;
  uint32_t last_handle_ = 0;
};

}  // namespace rendering
