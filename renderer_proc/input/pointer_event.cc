#include "renderer_proc/input/pointer_event.h"

#include "script/bindings.h"

namespace input {
namespace {

// In alphabetical order, as a dictionary is read.
template <typename Visitor>
void ForEachField(Visitor visit) {
  visit("height", &PointerFields::height);
  visit("isPrimary", &PointerFields::is_primary);
  visit("pointerId", &PointerFields::id);
  visit("pointerType", &PointerFields::type);
  visit("pressure", &PointerFields::pressure);
  visit("tangentialPressure", &PointerFields::tangential_pressure);
  visit("tiltX", &PointerFields::tilt_x);
  visit("tiltY", &PointerFields::tilt_y);
  visit("twist", &PointerFields::twist);
  visit("width", &PointerFields::width);
}

}  // namespace

void PointerEventInit::ReadFrom(const script::Dictionary& options) {
  MouseEventInit::ReadFrom(options);
  ForEachField([&](const char* name, auto member) { options.Read(name, pointer.*member); });
}

const script::Interface<PointerEvent> PointerEvent::kInterface(
    "PointerEvent", &MouseEvent::kInterface, [](script::Members& members) {
      members.Constructor<PointerEvent, std::string, PointerEventInit>();
      ForEachField([&](const char* name, auto member) {
        members.Attribute(name, [member](PointerEvent& self) { return self.pointer().*member; });
      });
    });

}  // namespace input
