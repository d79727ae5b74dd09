#pragma once

#include <string_view>

#include "renderer_proc/web/events/event.h"

namespace input {

// document.createEvent, the way to make an event before there were constructors.
web::Event& CreateEvent(std::string_view interface_name);

}  // namespace input
