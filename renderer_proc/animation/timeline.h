#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "renderer_proc/loop/event_loop.h"
#include "script/object.h"

namespace dom {
class Window;
}
namespace web {
class Event;
class EventTarget;
class GlobalScope;
}  // namespace web

namespace animation {

class Animation;

// The document's timeline: the clock of its animations, the list of those that are going anywhere,
// and their events.
class Timeline : public script::Object, private loop::TaskObserver {
 public:
  static const script::Interface<Timeline> kInterface;
  explicit Timeline(web::GlobalScope& scope);

  dom::Window& window() const { return window_; }
  uint64_t NextSequence() { return ++sequence_; }

  // Milliseconds since the time origin. It is the time of a frame, and stands still during a task.
  double Now();

  void DidChange(Animation& animation);
  void QueueEvent(web::EventTarget& target, web::Event& event);

  // See frames.h.
  bool UpdateAndSendEvents(base::TimePoint frame_time);
  void StartPending();
  // Marks the targets of animations that have moved on since their style was computed.
  void InvalidateMovedTargets();

  void Trace(script::Tracer& tracer) const override;

 private:
  struct QueuedEvent {
    web::EventTarget* target;
    web::Event* event;
    void Trace(script::Tracer& tracer) const;
  };

  void DidRunTask(const loop::Task& task, base::TimePoint start, base::TimePoint end) override;
  void SetTime(base::TimePoint time);
  void Tick(size_t begin, size_t end);
  void SendEvents();
  void RequestFrame();
  void ScheduleNextFrame();

  dom::Window& window_;
  base::TimePoint time_;
  double now_ = 0;
  bool is_time_fixed_ = false;
  double styled_at_ = 0;
  uint64_t sequence_ = 0;
  // Those that the next frame must look at.
  std::vector<Animation*> ticking_;
  std::vector<QueuedEvent> events_;
  bool is_updating_ = false;
  std::optional<loop::TaskId> wake_up_;
};

}  // namespace animation
