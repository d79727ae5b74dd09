#include "renderer_proc/input/ui_event.h"

#include <array>

#include "renderer_proc/dom/window.h"
#include "script/bindings.h"

namespace input {
namespace {

struct ModifierKey {
  std::string_view key;
  std::string_view option;
  bool Modifiers::*is_down;
};
constexpr auto kModifierKeys = std::to_array<ModifierKey>({
    {"Alt", "altKey", &Modifiers::alt},
    {"Control", "ctrlKey", &Modifiers::control},
    {"Meta", "metaKey", &Modifiers::meta},
    {"AltGraph", "modifierAltGraph", &Modifiers::alt_graph},
    {"CapsLock", "modifierCapsLock", &Modifiers::caps_lock},
    {"NumLock", "modifierNumLock", &Modifiers::num_lock},
    {"Shift", "shiftKey", &Modifiers::shift},
});

}  // namespace

void UiEventInit::ReadFrom(const script::Dictionary& options) {
  EventInit::ReadFrom(options);
  options.Read("detail", detail);
  options.Read("view", view);
}

bool UiEvent::InitUiEvent(std::string type, Optional<bool> bubbles, Optional<bool> cancelable,
                          Optional<dom::Window*> view, Optional<int> detail) {
  if (!Initialize(std::move(type), bubbles.value_or(false), cancelable.value_or(false))) {
    return false;
  }
  view_ = view.value_or(nullptr);
  detail_ = detail.value_or(0);
  return true;
}

const script::Interface<UiEvent> UiEvent::kInterface(
    "UIEvent", &Event::kInterface, [](script::Members& members) {
      members.Constructor<UiEvent, std::string, UiEventInit>();
      members.Field("view", &UiEvent::view_);
      members.Attribute("detail", &UiEvent::detail);
      members.Attribute("which", &UiEvent::which);
      members.Method("initUIEvent", [](UiEvent& self, std::string type, Optional<bool> bubbles,
                                       Optional<bool> cancelable, Optional<dom::Window*> view,
                                       Optional<int> detail) {
        self.InitUiEvent(std::move(type), bubbles, cancelable, view, detail);
      });
    });

void FocusEventInit::ReadFrom(const script::Dictionary& options) {
  UiEventInit::ReadFrom(options);
  options.Read("relatedTarget", related_target);
}

const script::Interface<FocusEvent> FocusEvent::kInterface(
    "FocusEvent", &UiEvent::kInterface, [](script::Members& members) {
      members.Constructor<FocusEvent, std::string, FocusEventInit>();
      members.Attribute("relatedTarget", [](FocusEvent& self) { return self.related_target(); });
    });

bool* Modifiers::Find(std::string_view key) {
  const auto* found = std::ranges::find(kModifierKeys, key, &ModifierKey::key);
  return found == kModifierKeys.end() ? nullptr : &(this->*found->is_down);
}

void Modifiers::ReadFrom(const script::Dictionary& options) {
  for (const ModifierKey& each : kModifierKeys) options.Read(each.option, this->*each.is_down);
}

void DeclareModifiers(script::Members& members, Modifiers& (*modifiers_of)(UiEvent&)) {
  for (const ModifierKey& each : kModifierKeys) {
    if (!each.option.ends_with("Key")) continue;
    members.Attribute(each.option, [modifiers_of, is_down = each.is_down](UiEvent& self) {
      return modifiers_of(self).*is_down;
    });
  }
  members.Method("getModifierState", [modifiers_of](UiEvent& self, std::string_view key) {
    const bool* is_down = modifiers_of(self).Find(key);
    return is_down && *is_down;
  });
}

}  // namespace input
