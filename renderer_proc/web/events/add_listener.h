#pragma once

#include <optional>
#include <string_view>

#include "renderer_proc/web/events/event_target.h"

namespace web {

// The methods of the same names, with their arguments as script gives them.
void AddEventListener(EventTarget& target, std::string_view type, const script::Value& callback,
                      const std::optional<script::Value>& options = {});
void RemoveEventListener(EventTarget& target, std::string_view type, const script::Value& callback,
                         const std::optional<script::Value>& options = {});

}  // namespace web
