#include "renderer_proc/input/create_event.h"

#include <array>

#include "base/strings.h"
#include "renderer_proc/html/history_events.h"
#include "renderer_proc/input/keyboard_event.h"
#include "renderer_proc/input/mouse_event.h"
#include "renderer_proc/input/text_events.h"
#include "renderer_proc/web/events/custom_event.h"
#include "renderer_proc/web/messaging/message_event.h"
#include "script/bindings.h"

namespace input {
namespace {

// Only these interfaces are old enough. Some have other names too.
struct LegacyEvent {
  const script::InterfaceBase& interface;
  std::string_view other_name;
};
constexpr auto kLegacyEvents = std::to_array<LegacyEvent>({
    {CompositionEvent::kInterface},
    {web::CustomEvent::kInterface},
    {web::Event::kInterface, "Events"},
    {web::Event::kInterface, "HTMLEvents"},
    {web::Event::kInterface, "SVGEvents"},
    {FocusEvent::kInterface},
    {html::HashChangeEvent::kInterface},
    {KeyboardEvent::kInterface},
    {web::MessageEvent::kInterface},
    {MouseEvent::kInterface, "MouseEvents"},
    {UiEvent::kInterface, "UIEvents"},
    {WheelEvent::kInterface},
});

web::Event* Construct(std::string_view name) {
  if (name.empty()) return nullptr;
  if (base::EqualsIgnoreCase(name, "TextEvent")) {
    return &script::New<TextEvent>("", TextEventInit());
  }
  for (const auto& [interface, other_name] : kLegacyEvents) {
    if (base::EqualsIgnoreCase(name, interface.name) || base::EqualsIgnoreCase(name, other_name)) {
      return script::Cast<web::Event>(script::ConstructorOf(interface).Construct(
          base::JsLane("createEvent"), std::array{script::Value::From("")}));
    }
  }
  return nullptr;
}

}  // namespace

web::Event& CreateEvent(std::string_view interface_name) {
  web::Event* event = Construct(interface_name);
  if (!event) {
    throw script::DomException("NotSupportedError", base::StrCat("The provided event type ('",
                                                                 interface_name, "') is invalid."));
  }
  event->MarkAsUninitialized();
  return *event;
}

}  // namespace input
