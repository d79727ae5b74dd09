#pragma once

#include <span>
#include <string_view>

// The event types that have an `onfoo` attribute, for DeclareEventHandlers.
namespace web {

// HTML's GlobalEventHandlers: those of elements, documents and windows. Sorted.
std::span<const std::string_view> GlobalEventHandlerTypes();
// HTML's WindowEventHandlers: those of the window, which a body also has. Sorted.
std::span<const std::string_view> WindowEventHandlerTypes();

bool IsGlobalEventHandlerType(std::string_view type);
// Whether a body's handler of this type is really the window's.
bool IsWindowReflectingType(std::string_view type);

// The old name of a type, such as "webkitAnimationEnd", or "" if it has none. A target with no
// listener for the one gets the event under the other.
std::string_view LegacyTypeOf(std::string_view type);
// The same type, but for those old names, whose capitals an attribute's name has lost.
std::string_view EventTypeOfHandler(std::string_view type);

}  // namespace web
