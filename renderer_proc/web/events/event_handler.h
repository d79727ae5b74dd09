#pragma once

#include <string_view>

#include "renderer_proc/web/events/event_target.h"

namespace web {

// HTML's "event handler processing algorithm": calls the target's handler for this event, and
// cancels the event if its result says so.
void ProcessEventHandler(EventTarget& target, Event& event, std::string_view name_for_trace);

}  // namespace web
