#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/time.h"
#include "script/object.h"

namespace script {
class Dictionary;
}

namespace web {

class EventPath;
class EventTarget;

struct EventInit {
  bool bubbles = false;
  bool cancelable = false;
  bool composed = false;

  void ReadFrom(const script::Dictionary& options);
};

// DOM, "Interface Event". A subclass's Init derives from EventInit, and its ReadFrom calls the
// base's first.
class Event : public script::Object {
 public:
  static const script::Interface<Event> kInterface;

  enum class Phase : uint8_t { kNone, kCapturing, kAtTarget, kBubbling };

  explicit Event(std::string type, const EventInit& init = {});

  const std::string& type() const { return type_; }
  bool bubbles() const { return bubbles_; }
  bool cancelable() const { return cancelable_; }
  bool composed() const { return composed_; }
  bool is_trusted() const { return is_trusted_; }
  bool default_prevented() const { return canceled_; }
  bool is_dispatching() const { return path_ != nullptr; }
  Phase phase() const { return phase_; }
  EventTarget* target() const { return target_; }
  EventTarget* current_target() const { return current_target_; }
  EventTarget* related_target() const { return related_target_; }
  // Where the dispatch under way started, whatever shadow tree that is in.
  EventTarget* original_target() const;

  // When it was made, unless it stands for something earlier, as input does.
  base::TimePoint time() const { return time_; }
  void set_time(base::TimePoint time) { time_ = time; }

  void PreventDefault();
  void StopPropagation() { stop_propagation_ = true; }
  void StopImmediatePropagation() { stop_propagation_ = stop_immediate_propagation_ = true; }

  // For document.createEvent: such an event cannot be dispatched until Initialize is called.
  void MarkAsUninitialized() { initialized_ = false; }
  // The common part of initEvent and its kin. Returns false, and does nothing, during dispatch.
  bool Initialize(std::string type, bool bubbles, bool cancelable);

  // Whether this is a mouse event called "click".
  virtual bool IsActivationEvent() const { return false; }

  void Trace(script::Tracer& tracer) const override;

 protected:
  void set_related_target(EventTarget* target) { related_target_ = target; }

 private:
  friend class Dispatcher;
  friend class EventTarget;
  static void Declare(script::Members& members);

  std::string type_;
  base::TimePoint time_;
  EventTarget* target_ = nullptr;
  EventTarget* current_target_ = nullptr;
  EventTarget* related_target_ = nullptr;
  const EventPath* path_ = nullptr;  // Only during dispatch.
  Phase phase_ = Phase::kNone;
  bool bubbles_;
  bool cancelable_;
  bool composed_;
  bool is_trusted_ = false;
  bool initialized_ = true;
  bool canceled_ = false;
  bool in_passive_listener_ = false;
  bool stop_propagation_ = false;
  bool stop_immediate_propagation_ = false;
};

}  // namespace web
