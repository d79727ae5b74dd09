#pragma once

#include <optional>
#include <string>

#include "renderer_proc/input/ui_event.h"

namespace input {

struct InputEventInit : UiEventInit {
  std::optional<std::string> data;
  std::string input_type;
  bool is_composing = false;

  void ReadFrom(const script::Dictionary& options);
};

// `beforeinput` and `input`.
class InputEvent : public UiEvent {
 public:
  static const script::Interface<InputEvent> kInterface;
  InputEvent(std::string type, const InputEventInit& init)
      : UiEvent(std::move(type), init),
        data_(init.data),
        input_type_(init.input_type),
        is_composing_(init.is_composing) {}

 private:
  std::optional<std::string> data_;
  std::string input_type_;
  bool is_composing_;
};

struct TextEventInit : UiEventInit {
  std::string data;

  void ReadFrom(const script::Dictionary& options);
};

// `textInput`, which React builds its onBeforeInput on. A CompositionEvent has the same one field.
class TextEvent : public UiEvent {
 public:
  static const script::Interface<TextEvent> kInterface;
  TextEvent(std::string type, const TextEventInit& init)
      : UiEvent(std::move(type), init), data_(init.data) {}

  const std::string& data() const { return data_; }

 private:
  std::string data_;
};

class CompositionEvent : public TextEvent {
 public:
  static const script::Interface<CompositionEvent> kInterface;
  using TextEvent::TextEvent;
};

}  // namespace input
