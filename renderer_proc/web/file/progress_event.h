#pragma once

#include <optional>

#include "renderer_proc/web/events/event_target.h"

namespace web {

struct ProgressEventInit : EventInit {
  bool length_computable = false;
  double loaded = 0;
  double total = 0;

  void ReadFrom(const script::Dictionary& options);
};

// https://xhr.spec.whatwg.org/#interface-progressevent
class ProgressEvent : public Event {
 public:
  static const script::Interface<ProgressEvent> kInterface;
  ProgressEvent(std::string type, const ProgressEventInit& init)
      : Event(std::move(type), init), init_(init) {}

 private:
  ProgressEventInit init_;
};

// `total` is empty when it is not known.
void FireProgress(EventTarget& target, const char* type, size_t loaded,
                  std::optional<size_t> total);

}  // namespace web
