#include "renderer_proc/input/mouse_event.h"

#include <cmath>

#include "base/strings.h"
#include "renderer_proc/dom/window.h"
#include "script/bindings.h"

namespace input {

void MouseEventInit::ReadFrom(const script::Dictionary& options) {
  UiEventInit::ReadFrom(options);
  fields.modifiers.ReadFrom(options);
  options.Read("button", fields.button);
  options.Read("buttons", fields.buttons);
  options.Read("clientX", fields.client.x);
  options.Read("clientY", fields.client.y);
  options.Read("movementX", fields.movement.x);
  options.Read("movementY", fields.movement.y);
  options.Read("relatedTarget", related_target);
  options.Read("screenX", fields.screen.x);
  options.Read("screenY", fields.screen.y);
}

MouseEvent::MouseEvent(std::string type, const MouseEventInit& init)
    : UiEvent(std::move(type), init),
      fields_(init.fields),
      page_offset_(init.view && fields_.has_position ? PageOffset() : Point()) {
  set_related_target(init.related_target);
}

int MouseEvent::button() const {
  return fields_.button == MouseFields::kNoButton ? 0 : fields_.button;
}

Point MouseEvent::Locate(Point (*measure)(const dom::Node*, Point)) const {
  return fields_.has_position ? measure(script::Cast<dom::Node>(target()), fields_.client)
                              : Point();
}

void MouseEvent::DeclareAxis(script::Members& members, const char* name, double Point::*axis) {
  const auto coordinate = [&](const std::string& full_name, Point (*point_of)(MouseEvent&)) {
    members.Attribute(full_name, [point_of, axis](MouseEvent& self) {
      const double value = point_of(self).*axis;
      return self.HasFractions() ? value : std::floor(value);
    });
  };
  const auto client = [](MouseEvent& self) { return self.fields_.client; };
  coordinate(base::StrCat("client", name), client);
  coordinate(base::ToLower(name), client);
  coordinate(base::StrCat("screen", name), [](MouseEvent& self) { return self.fields_.screen; });
  coordinate(base::StrCat("page", name), [](MouseEvent& self) -> Point {
    return {self.fields_.client.x + self.page_offset_.x,
            self.fields_.client.y + self.page_offset_.y};
  });
  members.Attribute(base::StrCat("movement", name),
                    [axis](MouseEvent& self) { return std::trunc(self.fields_.movement.*axis); });
  members.Attribute(base::StrCat("offset", name), [axis](MouseEvent& self) {
    const double value = self.Locate(ToOffset).*axis;
    return self.HasFractions() ? value : std::round(value);
  });
  members.Attribute(base::StrCat("layer", name),
                    [axis](MouseEvent& self) { return std::floor(self.Locate(ToLayer).*axis); });
}

void MouseEvent::Declare(script::Members& members) {
  members.Constructor<MouseEvent, std::string, MouseEventInit>();
  DeclareAxis(members, "X", &Point::x);
  DeclareAxis(members, "Y", &Point::y);
  DeclareModifiers(members, [](UiEvent& self) -> Modifiers& {
    return self.wrapper().get().As<MouseEvent>().fields_.modifiers;
  });
  members.Attribute("button", &MouseEvent::button);
  members.Attribute("buttons", [](MouseEvent& self) { return self.fields_.buttons; });
  members.Attribute("relatedTarget", [](MouseEvent& self) { return self.related_target(); });
  using Flag = Optional<bool>;
  using Number = Optional<int>;
  members.Method(
      "initMouseEvent",
      [](MouseEvent& self, std::string type, Flag bubbles, Flag cancelable,
         Optional<dom::Window*> view, Number detail, Number screen_x, Number screen_y,
         Number client_x, Number client_y, Flag control, Flag alt, Flag shift, Flag meta,
         Optional<int16_t> button, Optional<web::EventTarget*> related_target) {
        if (!self.InitUiEvent(std::move(type), bubbles, cancelable, view, detail)) return;
        const auto point = [](Number x, Number y) {
          return Point{static_cast<double>(x.value_or(0)), static_cast<double>(y.value_or(0))};
        };
        self.fields_ = {.client = point(client_x, client_y),
                        .screen = point(screen_x, screen_y),
                        .button = button.value_or(0),
                        .modifiers = {alt == true, control == true, meta == true, shift == true}};
        self.set_related_target(related_target.value_or(nullptr));
      });
}

const script::Interface<MouseEvent> MouseEvent::kInterface("MouseEvent", &UiEvent::kInterface,
                                                           Declare);

void WheelEventInit::ReadFrom(const script::Dictionary& options) {
  MouseEventInit::ReadFrom(options);
  options.Read("deltaMode", wheel.delta_mode);
  options.Read("deltaX", wheel.delta_x);
  options.Read("deltaY", wheel.delta_y);
  options.Read("deltaZ", wheel.delta_z);
  if (!options.Read("wheelDeltaX", wheel.wheel_delta_x))
    options.Read("deltaX", wheel.wheel_delta_x);
  if (!options.Read("wheelDeltaY", wheel.wheel_delta_y))
    options.Read("deltaY", wheel.wheel_delta_y);
}

const script::Interface<WheelEvent> WheelEvent::kInterface(
    "WheelEvent", &MouseEvent::kInterface, [](script::Members& members) {
      members.Constructor<WheelEvent, std::string, WheelEventInit>();
      members.Constant("DOM_DELTA_PIXEL", 0);
      members.Constant("DOM_DELTA_LINE", 1);
      members.Constant("DOM_DELTA_PAGE", 2);
      const auto field = [&]<typename T>(const char* name, T WheelFields::*member) {
        members.Attribute(name, [member](WheelEvent& self) { return self.wheel_.*member; });
      };
      field("deltaX", &WheelFields::delta_x);
      field("deltaY", &WheelFields::delta_y);
      field("deltaZ", &WheelFields::delta_z);
      field("deltaMode", &WheelFields::delta_mode);
      field("wheelDeltaX", &WheelFields::wheel_delta_x);
      field("wheelDeltaY", &WheelFields::wheel_delta_y);
      members.Attribute("wheelDelta", [](WheelEvent& self) {
        return self.wheel_.wheel_delta_y ? self.wheel_.wheel_delta_y : self.wheel_.wheel_delta_x;
      });
    });

}  // namespace input
