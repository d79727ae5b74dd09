// HTML, "Event handlers": the part of EventTarget behind `onclick` and its kind.
#include "renderer_proc/web/events/event_handler.h"

#include <array>

#include "base/strings.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/events/error_events.h"
#include "renderer_proc/web/events/handler_names.h"
#include "renderer_proc/web/events/listener_list.h"
#include "script/bindings.h"

namespace web {
namespace {

bool IsGlobalErrorHandler(const EventTarget& target, std::string_view type) {
  return type == "error" && &target == &GlobalScope::Current();
}

Listener* FindHandler(const EventTarget& target, std::string_view type) {
  return target.listeners() ? target.listeners()->FindHandler(type) : nullptr;
}

// A handler takes its place among the listeners when it is first set, and keeps it until it is
// set to null.
void ActivateHandler(EventTarget& target, std::string_view type, const script::Value& value,
                     std::unique_ptr<HandlerSource> source) {
  if (Listener* handler = FindHandler(target, type)) {
    handler->callback = value;
    handler->source = std::move(source);
  } else {
    target.EnsureListeners().Add(type, {.callback = value,
                                        .passive = IsPassiveByDefault(target, type),
                                        .is_handler = true,
                                        .source = std::move(source)});
  }
  target.DidSetEventHandler(type);
}

script::Value Compile(EventTarget& target, std::string_view type, const HandlerSource& source) {
  static constexpr std::array kParameters = {"event", "source", "lineno", "colno", "error"};
  const size_t count = IsGlobalErrorHandler(target, type) ? kParameters.size() : 1;
  const script::Location& at = source.location;
  return script::CompileFunction(
      {source.body, at.url, std::max(at.line, 1), std::max(at.column, 1)}, base::StrCat("on", type),
      std::span(kParameters).first(count), target.EventHandlerScopes());
}

// "Getting the current value of the event handler".
script::Value CurrentValue(EventTarget& target, std::string_view type) {
  Listener* handler = FindHandler(target, type);
  if (!handler) return script::Value::Null();
  const std::unique_ptr<HandlerSource> source = std::move(handler->source);
  if (!source) return handler->callback;
  try {
    script::Value function = Compile(target, type, *source);
    handler->callback = function;
    return function;
  } catch (const script::Exception& syntax_error) {
    GlobalScope::Current().ReportException(syntax_error);
    return script::Value::Null();
  }
}

bool IsExactly(const std::optional<script::Value>& result, bool wanted) {
  return result && result->is_boolean() && result->As<bool>() == wanted;
}

}  // namespace

script::Value EventTarget::GetEventHandler(std::string_view type) {
  EventTarget* target = TargetOfEventHandler(type);
  return target ? CurrentValue(*target, EventTypeOfHandler(type)) : script::Value::Null();
}

void EventTarget::SetEventHandler(std::string_view type, const script::Value& handler) {
  EventTarget* target = TargetOfEventHandler(type);
  if (!target) return;
  type = EventTypeOfHandler(type);
  if (handler.is_object()) {
    ActivateHandler(*target, type, handler, nullptr);
  } else if (Listener* old = FindHandler(*target, type)) {
    target->listeners()->Remove(type, *old);
  }
}

void EventTarget::SetEventHandlerSource(std::string_view type, std::string body,
                                        script::Location location) {
  EventTarget* target = TargetOfEventHandler(type);
  if (!target) return;
  ActivateHandler(*target, EventTypeOfHandler(type), script::Value::Null(),
                  std::make_unique<HandlerSource>(std::move(body), std::move(location)));
}

void ProcessEventHandler(EventTarget& target, Event& event, std::string_view name_for_trace) {
  const script::Value handler = CurrentValue(target, event.type());
  if (!handler.is_function()) return;
  GlobalScope& scope = GlobalScope::Current();
  const auto* error = script::Cast<ErrorEvent>(&event);
  // Only a global's `onerror` cancels by returning true.
  const bool cancels =
      error && IsGlobalErrorHandler(target, event.type())
          ? IsExactly(scope.InvokeCallback(name_for_trace, handler, target.wrapper(),
                                           error->message(), error->filename(), error->lineno(),
                                           error->colno(), error->error()),
                      true)
          : IsExactly(scope.InvokeCallback(name_for_trace, handler, target.wrapper(), event),
                      false);
  if (cancels) event.PreventDefault();
}

void DeclareEventHandlers(script::Members& members, std::span<const std::string_view> types) {
  for (const std::string_view type : types) {
    members.Attribute(
        base::StrCat("on", type), [type](EventTarget& self) { return self.GetEventHandler(type); },
        [type](EventTarget& self, const script::Value& handler) {
          self.SetEventHandler(type, handler);
        });
  }
}

}  // namespace web
