#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "renderer_proc/web/events/event_target.h"

namespace dom {
class Window;
}

namespace input {

// For most events that stand for input.
constexpr web::EventInit kUserEvent = {.bubbles = true, .cancelable = true, .composed = true};

// An optional parameter of the old init...Event methods. Left out, it is zero, false or null.
template <typename T>
using Optional = std::optional<T>;

struct UiEventInit : web::EventInit {
  dom::Window* view = nullptr;
  int detail = 0;

  void ReadFrom(const script::Dictionary& options);
};

// UI Events, "Interface UIEvent".
class UiEvent : public web::Event {
 public:
  static const script::Interface<UiEvent> kInterface;
  UiEvent(std::string type, const UiEventInit& init)
      : Event(std::move(type), init), view_(init.view), detail_(init.detail) {}

  int detail() const { return detail_; }
  virtual uint32_t which() const { return 0; }

 protected:
  // Returns false, and does nothing, during dispatch.
  bool InitUiEvent(std::string type, Optional<bool> bubbles, Optional<bool> cancelable,
                   Optional<dom::Window*> view, Optional<int> detail);

 private:
  dom::Window* view_;  // The global object, which needs no tracing.
  int detail_;
};

struct FocusEventInit : UiEventInit {
  web::EventTarget* related_target = nullptr;

  void ReadFrom(const script::Dictionary& options);
};

class FocusEvent : public UiEvent {
 public:
  static const script::Interface<FocusEvent> kInterface;
  FocusEvent(std::string type, const FocusEventInit& init) : UiEvent(std::move(type), init) {
    set_related_target(init.related_target);
  }
};

// The modifier keys that are down, for mouse and keyboard events.
struct Modifiers {
  bool alt = false;
  bool control = false;
  bool meta = false;
  bool shift = false;
  bool alt_graph = false;
  bool caps_lock = false;
  bool num_lock = false;

  // The member for a key's name, such as "Shift". May be null.
  bool* Find(std::string_view key);
  void ReadFrom(const script::Dictionary& options);
};

// `ctrlKey` and its kin, and getModifierState.
void DeclareModifiers(script::Members& members, Modifiers& (*modifiers_of)(UiEvent&));

}  // namespace input
