#include "renderer_proc/web/events/handler_names.h"

#include <algorithm>
#include <array>

#include "base/strings.h"

namespace web {
namespace {

// clang-format off
constexpr auto kGlobalTypes = std::to_array<std::string_view>({
    "abort", "animationcancel", "animationend", "animationiteration", "animationstart", "auxclick",
    "beforeinput", "beforetoggle", "blur", "cancel", "canplay", "canplaythrough", "change", "click",
    "close", "contextmenu", "copy", "cut", "dblclick", "drag", "dragend", "dragenter", "dragleave",
    "dragover", "dragstart", "drop", "durationchange", "emptied", "ended", "error", "focus",
    "formdata", "gotpointercapture", "input", "invalid", "keydown", "keypress", "keyup", "load",
    "loadeddata", "loadedmetadata", "loadstart", "lostpointercapture", "mousedown", "mouseenter",
    "mouseleave", "mousemove", "mouseout", "mouseover", "mouseup", "paste", "pause", "play",
    "playing", "pointercancel", "pointerdown", "pointerenter", "pointerleave", "pointermove",
    "pointerout", "pointerover", "pointerup", "progress", "ratechange", "reset", "resize", "scroll",
    "scrollend", "seeked", "seeking", "select", "selectionchange", "selectstart", "slotchange",
    "stalled", "submit", "suspend", "timeupdate", "toggle", "transitioncancel", "transitionend",
    "transitionrun", "transitionstart", "volumechange", "waiting", "webkitanimationend",
    "webkitanimationiteration", "webkitanimationstart", "webkittransitionend", "wheel",
});
constexpr auto kWindowTypes = std::to_array<std::string_view>({
    "afterprint", "beforeprint", "beforeunload", "hashchange", "languagechange", "message",
    "messageerror", "offline", "online", "pagehide", "pageshow", "popstate", "rejectionhandled",
    "storage", "unhandledrejection", "unload",
});
// clang-format on
constexpr auto kGlobalTypesThatBodyPassesOn =
    std::to_array<std::string_view>({"blur", "error", "focus", "load", "resize", "scroll"});
static_assert(std::ranges::is_sorted(kGlobalTypes) && std::ranges::is_sorted(kWindowTypes) &&
              std::ranges::is_sorted(kGlobalTypesThatBodyPassesOn));

struct LegacyType {
  std::string_view type;
  std::string_view legacy_type;
};
constexpr auto kLegacyTypes = std::to_array<LegacyType>({
    {"animationend", "webkitAnimationEnd"},
    {"animationiteration", "webkitAnimationIteration"},
    {"animationstart", "webkitAnimationStart"},
    {"transitionend", "webkitTransitionEnd"},
});

}  // namespace

std::span<const std::string_view> GlobalEventHandlerTypes() { return kGlobalTypes; }
std::span<const std::string_view> WindowEventHandlerTypes() { return kWindowTypes; }

bool IsGlobalEventHandlerType(std::string_view type) {
  return std::ranges::binary_search(kGlobalTypes, type);
}

bool IsWindowReflectingType(std::string_view type) {
  return std::ranges::binary_search(kWindowTypes, type) ||
         std::ranges::binary_search(kGlobalTypesThatBodyPassesOn, type);
}

std::string_view LegacyTypeOf(std::string_view type) {
  const auto* found = std::ranges::find(kLegacyTypes, type, &LegacyType::type);
  return found == kLegacyTypes.end() ? "" : found->legacy_type;
}

std::string_view EventTypeOfHandler(std::string_view type) {
  if (!type.starts_with("webkit")) return type;
  for (const LegacyType& each : kLegacyTypes) {
    if (base::EqualsIgnoreCase(each.legacy_type, type)) return each.legacy_type;
  }
  return type;
}

}  // namespace web
