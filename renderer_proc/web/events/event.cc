#include "renderer_proc/web/events/event.h"

#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/events/event_path.h"
#include "script/bindings.h"

namespace web {

void EventInit::ReadFrom(const script::Dictionary& options) {
  options.Read("bubbles", bubbles);
  options.Read("cancelable", cancelable);
  options.Read("composed", composed);
}

Event::Event(std::string type, const EventInit& init)
    : type_(std::move(type)),
      time_(GlobalScope::Current().clock().Now()),
      bubbles_(init.bubbles),
      cancelable_(init.cancelable),
      composed_(init.composed) {}

EventTarget* Event::original_target() const { return path_ ? &path_->origin() : nullptr; }

void Event::PreventDefault() {
  if (in_passive_listener_) {
    GlobalScope::Current().Warn(
        "Unable to preventDefault inside passive event listener invocation.");
  } else if (cancelable_) {
    canceled_ = true;
  }
}

bool Event::Initialize(std::string type, bool bubbles, bool cancelable) {
  if (is_dispatching()) return false;
  initialized_ = true;
  stop_propagation_ = stop_immediate_propagation_ = canceled_ = is_trusted_ = false;
  target_ = nullptr;
  type_ = std::move(type);
  bubbles_ = bubbles;
  cancelable_ = cancelable;
  return true;
}

void Event::Trace(script::Tracer& tracer) const {
  tracer.Visit(target_, current_target_, related_target_);
  if (path_) path_->Trace(tracer);
}

void Event::Declare(script::Members& members) {
  members.Constructor<Event, std::string, EventInit>();
  members.Constant("NONE", static_cast<int>(Phase::kNone));
  members.Constant("CAPTURING_PHASE", static_cast<int>(Phase::kCapturing));
  members.Constant("AT_TARGET", static_cast<int>(Phase::kAtTarget));
  members.Constant("BUBBLING_PHASE", static_cast<int>(Phase::kBubbling));
  members.Attribute("type", &Event::type);
  members.Attribute("target", &Event::target);
  members.Attribute("currentTarget", &Event::current_target);
  members.Attribute("eventPhase", [](Event& self) { return static_cast<int>(self.phase_); });
  members.Attribute("bubbles", &Event::bubbles);
  members.Attribute("cancelable", &Event::cancelable);
  members.Attribute("defaultPrevented", &Event::default_prevented);
  members.Attribute("composed", &Event::composed);
  // Simplified: this is on the prototype, not on each event, which makes events cheaper.
  members.Attribute("isTrusted", &Event::is_trusted);
  members.Attribute("timeStamp",
                    [](Event& self) { return GlobalScope::Current().ToTimestamp(self.time_); });
  members.Attribute("srcElement", &Event::target);
  members.Attribute(
      "returnValue", [](Event& self) { return !self.canceled_; },
      [](Event& self, bool value) {
        if (!value) self.PreventDefault();
      });
  members.Attribute(
      "cancelBubble", [](Event& self) { return self.stop_propagation_; },
      [](Event& self, bool value) {
        if (value) self.StopPropagation();
      });
  members.Method("composedPath", [](Event& self) {
    return self.current_target_ ? self.path_->SeenFrom(*self.current_target_)
                                : std::vector<EventTarget*>();
  });
  members.Method("initEvent", [](Event& self, std::string type, std::optional<bool> bubbles,
                                 std::optional<bool> cancelable) {
    self.Initialize(std::move(type), bubbles.value_or(false), cancelable.value_or(false));
  });
  members.Method("preventDefault", &Event::PreventDefault);
  members.Method("stopImmediatePropagation", &Event::StopImmediatePropagation);
  members.Method("stopPropagation", &Event::StopPropagation);
}

const script::Interface<Event> Event::kInterface("Event", nullptr, Declare);

}  // namespace web
