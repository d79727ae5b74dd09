#include "renderer_proc/input/state_chain.h"

#include <algorithm>

#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/forms/label.h"

namespace input {

void StateChain::MoveTo(dom::Element* element) {
  if (element == innermost()) return;
  if (labeled_) std::exchange(labeled_, nullptr)->SetState(state_, false);
  std::vector<dom::Element*> chain;
  for (dom::Element* each = element; each; each = dom::FlatParentElement(*each))
    chain.push_back(each);
  // Both end at the root, and the part that they share keeps its state.
  const auto shared = std::mismatch(chain_.rbegin(), chain_.rend(), chain.rbegin(), chain.rend());
  for (auto each = shared.first; each != chain_.rend(); ++each) (*each)->SetState(state_, false);
  for (dom::Element* each : chain) each->SetState(state_, true);
  chain_ = std::move(chain);

  if (state_ == dom::State::kFocusWithin) return;
  const auto* label = script::Cast<forms::Label>(dom::ClosestHtmlElement(element, "label"_atom));
  dom::Element* control = label ? label->Control() : nullptr;
  if (!control || control->HasState(state_)) return;
  labeled_ = control;
  labeled_->SetState(state_, true);
}

bool StateChain::WillRemove(const dom::Node& node) {
  const dom::Element* element = dom::AsElement(&node);
  if (!element || !element->HasState(state_)) return false;
  const auto found = std::ranges::find(chain_, element);
  if (found == chain_.end()) return false;
  MoveTo(found + 1 == chain_.end() ? nullptr : found[1]);
  return true;
}

}  // namespace input
