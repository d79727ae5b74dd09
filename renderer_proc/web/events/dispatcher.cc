#include "renderer_proc/web/events/dispatcher.h"

#include "absl/cleanup/cleanup.h"
#include "base/auto_reset.h"
#include "base/strings.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/events/event_handler.h"
#include "renderer_proc/web/events/handler_names.h"
#include "renderer_proc/web/events/listener_list.h"

namespace web {
namespace {

// Each thread has one realm.
thread_local Event* window_event = nullptr;

// By name, since a worker has this folder but no DOM.
bool IsNode(const EventTarget& target) {
  const script::InterfaceBase* each = &target.interface();
  while (each->parent && each->parent != &EventTarget::kInterface) each = each->parent;
  return std::string_view(each->name) == "Node";
}

}  // namespace

Event* Dispatcher::current_event() { return window_event; }

Dispatcher::Dispatcher(Event& event, EventTarget& target)
    : scope_(GlobalScope::Current()), event_(event), path_(target) {}

bool Dispatcher::Run(EventTarget& shown_target) {
  EventTarget* activation_target = nullptr;
  {
    event_.path_ = &path_;
    const absl::Cleanup finish = [this] {
      event_.path_ = nullptr;
      event_.current_target_ = nullptr;
      event_.phase_ = Event::Phase::kNone;
      event_.stop_propagation_ = event_.stop_immediate_propagation_ = false;
    };
    path_.Build(event_, shown_target);
    activation_target = path_.FindActivationTarget(event_);
    if (activation_target) activation_target->LegacyPreActivationBehavior();
    RunPhases();
  }
  if (activation_target && event_.canceled_) {
    activation_target->LegacyCanceledActivationBehavior();
  } else if (activation_target) {
    activation_target->ActivationBehavior(event_);
  }
  return !event_.canceled_;
}

void Dispatcher::RunPhases() {
  const std::span<const EventPath::Step> steps = path_.steps();
  if (steps.empty()) return;
  if (steps.size() == 1 && !IsNode(path_.origin())) {
    // Chromium: outside trees there is one pass, in which capturing listeners do not come first.
    Invoke(steps.front(), Event::Phase::kAtTarget);
    event_.target_ = steps.front().target;
    return;
  }
  const bool clear_targets = path_.EndsInShadowTree();
  for (size_t i = steps.size(); i-- > 0;) Invoke(steps[i], Event::Phase::kCapturing);
  for (const EventPath::Step& step : steps) {
    if (step.is_at_target || event_.bubbles_) Invoke(step, Event::Phase::kBubbling);
  }
  event_.target_ = clear_targets ? nullptr : steps.back().target;
  event_.related_target_ = clear_targets ? nullptr : steps.back().related_target;
}

void Dispatcher::Invoke(const EventPath::Step& step, Event::Phase phase) {
  EventTarget& target = *step.invocation_target;
  if (!target.listeners() || event_.stop_propagation_) return;
  event_.phase_ = step.is_at_target ? Event::Phase::kAtTarget : phase;
  event_.target_ = step.target;
  event_.related_target_ = step.related_target;
  event_.current_target_ = &target;

  const std::string_view legacy_type = event_.is_trusted_ ? LegacyTypeOf(event_.type_) : "";
  if (legacy_type.empty() || target.HasListener(event_.type_)) {
    InnerInvoke(target, phase);
    return;
  }
  const base::AutoReset renamed(event_.type_, std::string(legacy_type));
  InnerInvoke(target, phase);
}

void Dispatcher::InnerInvoke(EventTarget& target, Event::Phase phase) {
  target.listeners()->ForEach(event_.type_, [&](Listener& listener) {
    const bool is_due =
        phase == Event::Phase::kAtTarget || listener.capture == (phase == Event::Phase::kCapturing);
    if (is_due) CallListener(target, listener);
    return !event_.stop_immediate_propagation_;
  });
}

void Dispatcher::CallListener(EventTarget& target, Listener& listener) {
  const base::AutoReset shown(window_event,
                              target.containing_shadow_host() ? window_event : &event_);
  const base::AutoReset passive(event_.in_passive_listener_, listener.passive);
  if (listener.is_handler) {
    ProcessEventHandler(target, event_, NameForTrace());
    return;
  }
  const script::Value callback = listener.callback;
  if (listener.once) target.listeners()->Remove(event_.type_, listener);
  if (callback.is_function()) {
    scope_.InvokeCallback(NameForTrace(), callback, target.wrapper(), event_);
  } else {
    CallHandleEvent(callback);
  }
}

// The method is looked up each time, so an object may change it, or get it after it was added.
void Dispatcher::CallHandleEvent(const script::Value& object) {
  scope_.loop().RunScript(NameForTrace(), "handleEvent", [&](const base::JsLane& lane) {
    const script::Value method = object.Get("handleEvent");
    // Chromium: the standard throws a TypeError here.
    if (method.is_function()) method.Call(lane, object, event_);
  });
}

std::string_view Dispatcher::NameForTrace() {
  if (!trace::IsRecordingWork()) return "listener";
  if (name_for_trace_.empty()) name_for_trace_ = base::StrCat(event_.type_, " listener");
  return name_for_trace_;
}

}  // namespace web
