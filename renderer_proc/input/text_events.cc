#include "renderer_proc/input/text_events.h"

#include "script/bindings.h"

namespace input {

void InputEventInit::ReadFrom(const script::Dictionary& options) {
  UiEventInit::ReadFrom(options);
  data = options.Get("data").As<script::Nullable<std::string>>();
  options.Read("inputType", input_type);
  options.Read("isComposing", is_composing);
}

const script::Interface<InputEvent> InputEvent::kInterface(
    "InputEvent", &UiEvent::kInterface, [](script::Members& members) {
      members.Constructor<InputEvent, std::string, InputEventInit>();
      members.Field("data", &InputEvent::data_);
      members.Field("isComposing", &InputEvent::is_composing_);
      members.Field("inputType", &InputEvent::input_type_);
    });

void TextEventInit::ReadFrom(const script::Dictionary& options) {
  UiEventInit::ReadFrom(options);
  options.Read("data", data);
}

const script::Interface<TextEvent> TextEvent::kInterface("TextEvent", &UiEvent::kInterface,
                                                         [](script::Members& members) {
                                                           members.Attribute("data",
                                                                             &TextEvent::data);
                                                         });

const script::Interface<CompositionEvent> CompositionEvent::kInterface(
    "CompositionEvent", &UiEvent::kInterface, [](script::Members& members) {
      members.Constructor<CompositionEvent, std::string, TextEventInit>();
      members.Attribute("data", [](CompositionEvent& self) { return self.data(); });
    });

}  // namespace input
