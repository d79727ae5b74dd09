#pragma once

#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "renderer_proc/web/events/event_target.h"

namespace web {

// The targets that an event will visit, innermost first. It is fixed before any listener runs, so
// moving or removing nodes does not change it. From DOM, "Dispatching events".
class EventPath {
 public:
  struct Step {
    EventTarget* invocation_target;
    // What listeners here see. Outside a shadow tree, its host stands for all that is inside.
    EventTarget* target;
    EventTarget* related_target;
    bool is_at_target;

    void Trace(script::Tracer& tracer) const {
      tracer.Visit(invocation_target, target, related_target);
    }
  };

  explicit EventPath(EventTarget& origin) : origin_(origin) {}
  // Apart from the constructor, since "get the parent" may ask the event for its path's origin.
  void Build(const Event& event, EventTarget& shown_target);

  EventTarget& origin() const { return origin_; }
  std::span<const Step> steps() const { return {steps_.data(), steps_.size()}; }
  // Whose activation behaviour a click sets off. May be null.
  EventTarget* FindActivationTarget(const Event& event) const;
  // Whether the targets that the event is left with would give a shadow tree away.
  bool EndsInShadowTree() const;
  // composedPath().
  std::vector<EventTarget*> SeenFrom(EventTarget& current_target) const;

  void Trace(script::Tracer& tracer) const { tracer.Visit(origin_, steps_); }

 private:
  static constexpr size_t kUsualDepth = 32;

  EventTarget& origin_;
  absl::InlinedVector<Step, kUsualDepth> steps_;
};

// DOM's "retarget": `target`, or the host that stands for it as seen from `observer`.
EventTarget* Retarget(EventTarget* target, EventTarget& observer);

}  // namespace web
