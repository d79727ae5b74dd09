#include "renderer_proc/input/keyboard_event.h"

#include "renderer_proc/dom/window.h"
#include "script/bindings.h"

namespace input {

void KeyboardEventInit::ReadFrom(const script::Dictionary& options) {
  UiEventInit::ReadFrom(options);
  fields.modifiers.ReadFrom(options);
  options.Read("charCode", fields.char_code);
  options.Read("code", fields.code);
  options.Read("isComposing", fields.is_composing);
  options.Read("key", fields.key);
  options.Read("keyCode", fields.key_code);
  options.Read("location", fields.location);
  options.Read("repeat", fields.repeat);
}

void KeyboardEvent::Declare(script::Members& members) {
  members.Constructor<KeyboardEvent, std::string, KeyboardEventInit>();
  members.Constant("DOM_KEY_LOCATION_STANDARD", 0);
  members.Constant("DOM_KEY_LOCATION_LEFT", 1);
  members.Constant("DOM_KEY_LOCATION_RIGHT", 2);
  members.Constant("DOM_KEY_LOCATION_NUMPAD", 3);
  const auto field = [&]<typename T>(const char* name, T KeyFields::*member) {
    members.Attribute(name, [member](KeyboardEvent& self) { return self.fields_.*member; });
  };
  field("key", &KeyFields::key);
  field("code", &KeyFields::code);
  field("location", &KeyFields::location);
  field("repeat", &KeyFields::repeat);
  field("isComposing", &KeyFields::is_composing);
  field("charCode", &KeyFields::char_code);
  field("keyCode", &KeyFields::key_code);
  DeclareModifiers(members, [](UiEvent& self) -> Modifiers& {
    return self.wrapper().get().As<KeyboardEvent>().fields_.modifiers;
  });
  using Flag = Optional<bool>;
  members.Method(
      "initKeyboardEvent",
      [](KeyboardEvent& self, std::string type, Flag bubbles, Flag cancelable,
         Optional<dom::Window*> view, const Optional<std::string>& key, Optional<uint32_t> location,
         Flag control, Flag alt, Flag shift, Flag meta) {
        if (!self.InitUiEvent(std::move(type), bubbles, cancelable, view, 0)) return;
        self.fields_.key = key.value_or("");
        self.fields_.location = location.value_or(0);
        self.fields_.modifiers = {alt == true, control == true, meta == true, shift == true};
      });
}

const script::Interface<KeyboardEvent> KeyboardEvent::kInterface("KeyboardEvent",
                                                                 &UiEvent::kInterface, Declare);

}  // namespace input
