#include "renderer_proc/web/events/event_target.h"

#include "renderer_proc/web/events/add_listener.h"
#include "renderer_proc/web/events/dispatcher.h"
#include "renderer_proc/web/events/listener_list.h"
#include "script/bindings.h"

namespace web {

EventTarget::EventTarget() = default;
EventTarget::~EventTarget() = default;

bool EventTarget::Fire(std::string_view type, const EventInit& init) {
  return Fire(script::New<Event>(std::string(type), init));
}

bool EventTarget::Fire(Event& event) { return FireAs(*this, event); }

bool EventTarget::FireAs(EventTarget& shown_target, Event& event) {
  event.is_trusted_ = true;
  return Dispatcher(event, *this).Run(shown_target);
}

bool EventTarget::Dispatch(Event& event) {
  if (!event.initialized_) {
    throw script::DomException("InvalidStateError", "The event provided is uninitialized.");
  }
  if (event.is_dispatching()) {
    throw script::DomException("InvalidStateError", "The event is already being dispatched.");
  }
  event.is_trusted_ = false;
  return Dispatcher(event, *this).Run(*this);
}

bool EventTarget::HasListener(std::string_view type) const {
  return listeners_ && listeners_->Has(type);
}

bool EventTarget::HasAnyListener() const { return listeners_ && !listeners_->empty(); }

ListenerList& EventTarget::EnsureListeners() {
  if (!listeners_) listeners_ = std::make_unique<ListenerList>(*this);
  return *listeners_;
}

void EventTarget::Trace(script::Tracer& tracer) const { tracer.Visit(listeners_); }

const script::Interface<EventTarget> EventTarget::kInterface(
    "EventTarget", nullptr, [](script::Members& members) {
      members.Constructor<EventTarget>();
      members.Method("addEventListener", AddEventListener);
      members.Method("dispatchEvent", &EventTarget::Dispatch);
      members.Method("removeEventListener", RemoveEventListener);
    });

}  // namespace web
