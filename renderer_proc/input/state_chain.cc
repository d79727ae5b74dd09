#include "renderer_proc/input/state_chain.h"

#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/forms/label.h"

namespace input {

void StateChain::MoveTo(dom::Element* element) {
  if (element == innermost_) return;
  if (labeled_) std::exchange(labeled_, nullptr)->SetState(state_, false);
  const dom::Node* common =
      element && innermost_ ? dom::CommonAncestor(*element, *innermost_) : nullptr;
  for (dom::Element* each = innermost_; each && each != common; each = each->parent_element()) {
    each->SetState(state_, false);
  }
  for (dom::Element* each = element; each && each != common; each = each->parent_element()) {
    each->SetState(state_, true);
  }
  innermost_ = element;

  if (state_ == dom::State::kFocusWithin) return;
  const auto* label = script::Cast<forms::Label>(dom::ClosestHtmlElement(element, "label"_atom));
  dom::Element* control = label ? label->Control() : nullptr;
  if (!control || control->HasState(state_)) return;
  labeled_ = control;
  labeled_->SetState(state_, true);
}

bool StateChain::WillRemove(const dom::Node& node) {
  const dom::Element* element = dom::AsElement(&node);
  if (!element || !element->HasState(state_) || !node.Contains(innermost_)) return false;
  MoveTo(node.parent_element());
  return true;
}

}  // namespace input
