#pragma once

#include <string>

#include "renderer_proc/input/geometry.h"
#include "renderer_proc/input/ui_event.h"

namespace input {

struct MouseFields {
  // For `button`, in an event that is not about one.
  static constexpr int16_t kNoButton = -1;

  // False for a click that the pointer had no part in.
  bool has_position = true;
  Point client;
  Point screen;
  Point movement;
  int16_t button = 0;
  uint16_t buttons = 0;
  Modifiers modifiers;
};

struct MouseEventInit : UiEventInit {
  MouseFields fields;
  web::EventTarget* related_target = nullptr;

  void ReadFrom(const script::Dictionary& options);
};

class MouseEvent : public UiEvent {
 public:
  static const script::Interface<MouseEvent> kInterface;
  MouseEvent(std::string type, const MouseEventInit& init);

  const MouseFields& fields() const { return fields_; }
  uint32_t which() const override { return fields_.button + 1; }
  bool IsActivationEvent() const override { return type() == "click"; }

 protected:
  virtual int button() const;
  // Whether script sees coordinates as they are, or as whole numbers.
  virtual bool HasFractions() const { return false; }

 private:
  // Where it is, by one of geometry.h's measures from the target.
  Point Locate(Point (*measure)(const dom::Node*, Point)) const;
  static void Declare(script::Members& members);
  static void DeclareAxis(script::Members& members, const char* name, double Point::*axis);

  MouseFields fields_;
  Point page_offset_;
};

struct WheelFields {
  double delta_x = 0;
  double delta_y = 0;
  double delta_z = 0;
  uint32_t delta_mode = 0;
  // The old, non-standard measure: 120 for each notch upward.
  int wheel_delta_x = 0;
  int wheel_delta_y = 0;
};

struct WheelEventInit : MouseEventInit {
  WheelFields wheel;

  void ReadFrom(const script::Dictionary& options);
};

class WheelEvent : public MouseEvent {
 public:
  static const script::Interface<WheelEvent> kInterface;
  WheelEvent(std::string type, const WheelEventInit& init)
      : MouseEvent(std::move(type), init), wheel_(init.wheel) {}

 private:
  WheelFields wheel_;
};

}  // namespace input
