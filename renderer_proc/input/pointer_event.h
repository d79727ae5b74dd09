#pragma once

#include <string>

#include "renderer_proc/input/mouse_event.h"

namespace input {

struct PointerFields {
  // Chromium's ids for the mouse, and for a click that no pointer made.
  static constexpr int kMouseId = 1;
  static constexpr int kNoPointerId = -1;

  int id = 0;
  std::string type;
  bool is_primary = false;
  double width = 1;
  double height = 1;
  double pressure = 0;
  double tangential_pressure = 0;
  int tilt_x = 0;
  int tilt_y = 0;
  int twist = 0;
};

struct PointerEventInit : MouseEventInit {
  PointerFields pointer;

  void ReadFrom(const script::Dictionary& options);
};

class PointerEvent : public MouseEvent {
 public:
  static const script::Interface<PointerEvent> kInterface;
  PointerEvent(std::string type, const PointerEventInit& init)
      : MouseEvent(std::move(type), init), pointer_(init.pointer) {}

  const PointerFields& pointer() const { return pointer_; }

 private:
  int button() const override { return fields().button; }
  // `click` was once a MouseEvent, and pages count on its whole numbers.
  bool HasFractions() const override { return type() != "click"; }

  PointerFields pointer_;
};

}  // namespace input
