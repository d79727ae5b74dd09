#pragma once

#include <string>

#include "renderer_proc/input/pointer_event.h"
#include "renderer_proc/input/state_chain.h"

namespace input {

// Most of what the mouse does is told twice: by a PointerEvent, and then by a MouseEvent.
enum class Family { kPointer, kMouse };
// Fires "pointer" or "mouse" plus `what`, such as "down". Returns false if it was cancelled.
bool FireOfFamily(Family family, std::string_view what, dom::Element& target,
                  const PointerEventInit& init);

// What the pointer is over: :hover, and the events for crossing from one element to another.
class Hover {
 public:
  // May be null. When that element is removed, its parent stands in.
  dom::Element* element() const { return chain_.innermost(); }
  // Whether MoveTo would fire nothing.
  bool IsAt(const dom::Element* target) const { return target == element() && !was_removed_; }

  void MoveTo(dom::Element* target, const PointerEventInit& init);
  void WillRemove(const dom::Node& node) { was_removed_ |= chain_.WillRemove(node); }

  void Trace(script::Tracer& tracer) const { tracer.Visit(chain_); }

 private:
  StateChain chain_{dom::State::kHover};
  bool was_removed_ = false;
};

}  // namespace input
