#pragma once

#include <vector>

#include "renderer_proc/dom/element.h"

namespace input {

// A state that an element shares with all its ancestors: :hover, :active or :focus-within.
class StateChain {
 public:
  explicit StateChain(dom::State state) : state_(state) {}

  dom::Element* innermost() const { return chain_.empty() ? nullptr : chain_.front(); }
  // Touches only the elements that gain or lose the state. Null ends the chain.
  void MoveTo(dom::Element* element);
  // Has the chain end above a subtree that is leaving. Returns whether it reached into it.
  bool WillRemove(const dom::Node& node);

  void Trace(script::Tracer& tracer) const { tracer.Visit(chain_, labeled_); }

 private:
  dom::State state_;
  // Innermost first. It is kept, since slots can give an element other ancestors.
  std::vector<dom::Element*> chain_;
  // A label passes :hover and :active on to its control.
  dom::Element* labeled_ = nullptr;
};

}  // namespace input
