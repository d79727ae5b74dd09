#include "renderer_proc/web/events/event_target.h"

#include "renderer_proc/web/events/dispatcher.h"
#include "renderer_proc/web/events/listener_list.h"
#include "script/bindings.h"

namespace web {
namespace {

// The last argument of addEventListener: an object, or a boolean that means `capture`.
struct ListenerOptions {
  bool capture = false;
  bool once = false;
  std::optional<bool> passive;
  script::Root<AbortSignal> signal;
};

bool ReadCapture(const std::optional<script::Value>& options) {
  return options && (options->is_object() ? options->Get("capture") : *options).As<bool>();
}

ListenerOptions ReadOptions(const std::optional<script::Value>& value) {
  ListenerOptions options = {.capture = ReadCapture(value)};
  if (!value || !value->is_object()) return options;
  const script::Dictionary dictionary(*value);
  dictionary.Read("once", options.once);
  dictionary.Read("passive", options.passive);
  dictionary.Read("signal", options.signal);
  return options;
}

void CheckCallback(const script::Value& callback) {
  if (!callback.is_object() && !callback.is_nullish()) {
    throw script::TypeError("parameter 2 is not of type 'Object'.");
  }
}

void RemoveWhenAborted(EventTarget& target, std::string_view type, Listener& listener,
                       AbortSignal& signal) {
  listener.signal = &signal;
  listener.abort_algorithm =
      signal.AddAlgorithm(&target, [&target, &signal, type = std::string(type)] {
        // Each listener of the signal has an algorithm of its own, and they run in order.
        Listener* oldest = target.listeners()->FindIf(
            type, [&](const Listener& each) { return each.signal == &signal; });
        if (oldest) target.listeners()->Remove(type, *oldest);
      });
}

void AddEventListener(EventTarget& target, std::string_view type, const script::Value& callback,
                      const std::optional<script::Value>& options_value) {
  CheckCallback(callback);
  const ListenerOptions options = ReadOptions(options_value);
  if (callback.is_nullish() || (options.signal && options.signal->aborted())) return;
  ListenerList& listeners = target.EnsureListeners();
  if (listeners.Find(type, callback, options.capture)) return;
  Listener listener = {.callback = callback,
                       .capture = options.capture,
                       .passive = options.passive.value_or(IsPassiveByDefault(target, type)),
                       .once = options.once};
  if (options.signal) RemoveWhenAborted(target, type, listener, *options.signal);
  listeners.Add(type, std::move(listener));
}

void RemoveEventListener(EventTarget& target, std::string_view type, const script::Value& callback,
                         const std::optional<script::Value>& options) {
  CheckCallback(callback);
  const bool capture = ReadCapture(options);
  ListenerList* listeners = target.listeners();
  if (Listener* listener = listeners ? listeners->Find(type, callback, capture) : nullptr) {
    listeners->Remove(type, *listener);
  }
}

}  // namespace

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
