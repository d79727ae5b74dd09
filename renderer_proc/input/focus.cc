#include "renderer_proc/input/focus.h"

#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/forms/text_control.h"
#include "renderer_proc/input/focusable.h"
#include "renderer_proc/input/ui_event.h"
#include "renderer_proc/view/rendering_steps.h"

namespace input {
namespace {

void FireFocusEvent(dom::Element& target, const char* type, bool bubbles, dom::Element* related) {
  const FocusEventInit init = {{{.bubbles = bubbles, .composed = true}, &target.window()}, related};
  target.Fire(script::New<FocusEvent>(type, init));
}

// HTML's "get the focusable area": the element, or the one that its shadow tree delegates to.
dom::Element* FocusableAreaOf(dom::Element& element, std::string_view forced_by = {}) {
  const dom::ShadowRoot* root = dom::ShadowRootOf(element);
  if (!root || !root->delegates_focus())
    return IsFocusable(element, forced_by) ? &element : nullptr;
  for (const dom::Node& node : dom::ShadowIncludingDescendants(*root)) {
    dom::Element* inner = dom::AsElement(&node);
    if (inner && IsFocusable(*inner, forced_by)) return inner;
  }
  return nullptr;
}

void ClearFocusStates(dom::Element& element) {
  element.SetState(dom::State::kFocus, false);
  element.SetState(dom::State::kFocusVisible, false);
}

}  // namespace

void FocusOptions::ReadFrom(const script::Dictionary& options) {
  options.Read("focusVisible", focus_visible);
  options.Read("preventScroll", prevent_scroll);
}

Focus& Focus::Of(const dom::Node& node) { return node.window().Get<Focus>(); }

Focus::Focus(web::GlobalScope& scope) : document_(static_cast<dom::Window&>(scope).document()) {
  document_.AddObserver(*this);
}

dom::Element* Focus::ActiveElement() const { return focused_ ? focused_ : document_.body(); }

bool Focus::Request(dom::Element& element, const FocusOptions& options) {
  dom::Element* area = FocusableAreaOf(element, "focus()");
  if (!area) return false;
  MoveTo(area, options);
  if (focused_ == area && !options.prevent_scroll) view::ScrollIntoViewIfNeeded(*area);
  return true;
}

void Focus::MoveByMouse(dom::Element& pressed) {
  was_mouse_used_last_ = true;
  dom::Element* element = &pressed;
  while (element && !FocusableAreaOf(*element)) element = dom::FlatParentElement(*element);
  MoveTo(element ? FocusableAreaOf(*element) : nullptr, {});
  if (pressed.is_connected()) starting_point_ = &pressed;
}

// Simplified: past the last element the focus leaves the page, and the next Tab brings it back.
void Focus::MoveByTab(bool backward) {
  dom::Element* next = NextInTabOrder(document_, starting_point(), backward);
  if (!next) {
    Clear();
    starting_point_ = nullptr;
    return;
  }
  forms::TextControl* field = forms::AsTextField(next);
  if (field && field->Is("input"_atom)) field->Select({0, field->text().size()});
  Request(*next);
}

// Every listener may move the focus again, and then that move wins.
void Focus::MoveTo(dom::Element* element, const FocusOptions& options) {
  if (element == focused_) return;
  dom::Element* previous = std::exchange(focused_, nullptr);
  if (previous) {
    starting_point_ = previous;
    ClearFocusStates(*previous);
    within_.MoveTo(element ? dom::AsElement(dom::FlatCommonAncestor(*previous, *element))
                           : nullptr);
    if (forms::TextControl* field = forms::AsTextField(previous)) field->CommitEdits();
    FireFocusEvent(*previous, "blur", false, element);
    if (focused_) element = nullptr;
    FireFocusEvent(*previous, "focusout", true, element);
    if (focused_) return;
  }
  if (element && IsFocusable(*element)) {
    Give(*element, previous, options);
  } else {
    within_.MoveTo(nullptr);
  }
}

void Focus::Give(dom::Element& element, dom::Element* previous, const FocusOptions& options) {
  forms::TextControl* field = forms::AsTextField(&element);
  focused_ = &element;
  is_autofocus_done_ = true;
  element.SetState(dom::State::kFocus, true);
  element.SetState(dom::State::kFocusVisible,
                   options.focus_visible.value_or(field || !was_mouse_used_last_));
  within_.MoveTo(&element);
  if (field) field->QueueSelectionChange();
  FireFocusEvent(element, "focus", false, previous);
  if (focused_ == &element) FireFocusEvent(element, "focusin", true, previous);
}

void Focus::FlushAutofocus() {
  while (!autofocus_candidates_.empty()) {
    dom::Element* candidate = autofocus_candidates_.front();
    autofocus_candidates_.erase(autofocus_candidates_.begin());
    if (is_autofocus_done_ || Request(*candidate)) autofocus_candidates_.clear();
  }
}

void Focus::FixUp() {
  if (focused_ && !IsFocusable(*focused_)) Clear();
}

void Focus::DidInsert(dom::Node& node) {
  if (is_autofocus_done_) return;
  for (dom::Element& element : dom::InclusiveDescendantElements(node)) {
    if (element.HasAttribute("autofocus"_atom)) autofocus_candidates_.push_back(&element);
  }
}

// By now the focus is seldom inside: the DOM has Clear called first, while script may still run.
void Focus::WillRemove(dom::Node& node) {
  if (within_.WillRemove(node)) {
    within_.MoveTo(nullptr);
    if (focused_) ClearFocusStates(*std::exchange(focused_, nullptr));
  }
  if (starting_point_ && dom::FlatContains(node, starting_point_)) {
    starting_point_ = dom::PreviousInTree(node, nullptr);
  }
}

void Focus::DidChangeState(dom::Element& element, dom::State state) {
  // The fix-up is a step of the frame, which nothing else may be asking for.
  if (&element == focused_ && state == dom::State::kDisabled)
    element.window().loop().RequestFrame();
}

void Focus::Trace(script::Tracer& tracer) const {
  tracer.Visit(focused_, within_, starting_point_, autofocus_candidates_);
}

}  // namespace input
