#pragma once

#include <string>
#include <string_view>

#include "renderer_proc/web/events/event_path.h"

namespace web {

class GlobalScope;
struct Listener;

// One run of DOM's "dispatch" algorithm. It queues nothing: every listener has been called when
// Run returns. Microtasks run between listeners only if no script is on the stack, which is how a
// real click differs from element.click().
class Dispatcher {
 public:
  Dispatcher(Event& event, EventTarget& target);

  // Returns false if the event was cancelled.
  bool Run(EventTarget& shown_target);

  // window.event: the event whose listener is running, or null.
  static Event* current_event();

 private:
  void RunPhases();
  void Invoke(const EventPath::Step& step, Event::Phase phase);
  void InnerInvoke(EventTarget& target, Event::Phase phase);
  void CallListener(EventTarget& target, Listener& listener);
  void CallHandleEvent(const script::Value& object);
  std::string_view NameForTrace();

  GlobalScope& scope_;
  Event& event_;
  EventPath path_;
  std::string name_for_trace_;
};

}  // namespace web
