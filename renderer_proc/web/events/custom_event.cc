#include "renderer_proc/web/events/custom_event.h"

#include "script/bindings.h"

namespace web {

void CustomEventInit::ReadFrom(const script::Dictionary& options) {
  EventInit::ReadFrom(options);
  options.Read("detail", detail);
}

void CustomEvent::Trace(script::Tracer& tracer) const {
  Event::Trace(tracer);
  tracer.Visit(detail_);
}

const script::Interface<CustomEvent> CustomEvent::kInterface(
    "CustomEvent", &Event::kInterface, [](script::Members& members) {
      members.Constructor<CustomEvent, std::string, CustomEventInit>();
      members.Field("detail", &CustomEvent::detail_);
      members.Method("initCustomEvent", [](CustomEvent& self, std::string type,
                                           std::optional<bool> bubbles,
                                           std::optional<bool> cancelable,
                                           const std::optional<script::Value>& detail) {
        if (self.Initialize(std::move(type), bubbles.value_or(false), cancelable.value_or(false))) {
          self.detail_ = detail.value_or(script::Value::Null());
        }
      });
    });

}  // namespace web
