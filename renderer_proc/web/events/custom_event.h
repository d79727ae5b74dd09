#pragma once

#include "renderer_proc/web/events/event.h"

namespace web {

struct CustomEventInit : EventInit {
  script::Value detail = script::Value::Null();

  void ReadFrom(const script::Dictionary& options);
};

class CustomEvent : public Event {
 public:
  static const script::Interface<CustomEvent> kInterface;

  CustomEvent(std::string type, const CustomEventInit& init)
      : Event(std::move(type), init), detail_(init.detail) {}

  void Trace(script::Tracer& tracer) const override;

 private:
  script::Traced detail_;
};

}  // namespace web
