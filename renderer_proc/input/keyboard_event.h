#pragma once

#include <string>

#include "renderer_proc/input/ui_event.h"

namespace input {

struct KeyFields {
  std::string key;
  std::string code;
  uint32_t key_code = 0;
  uint32_t char_code = 0;
  uint32_t location = 0;
  bool repeat = false;
  bool is_composing = false;
  Modifiers modifiers;
};

struct KeyboardEventInit : UiEventInit {
  KeyFields fields;

  void ReadFrom(const script::Dictionary& options);
};

class KeyboardEvent : public UiEvent {
 public:
  static const script::Interface<KeyboardEvent> kInterface;
  KeyboardEvent(std::string type, const KeyboardEventInit& init)
      : UiEvent(std::move(type), init), fields_(init.fields) {}

  uint32_t which() const override { return fields_.key_code; }

 private:
  static void Declare(script::Members& members);

  KeyFields fields_;
};

}  // namespace input
