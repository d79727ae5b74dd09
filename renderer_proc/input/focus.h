#pragma once

#include <optional>
#include <vector>

#include "renderer_proc/dom/tree_observer.h"
#include "renderer_proc/input/state_chain.h"

namespace web {
class GlobalScope;
}

namespace input {

struct FocusOptions {
  std::optional<bool> focus_visible;
  bool prevent_scroll = false;

  void ReadFrom(const script::Dictionary& options);
};

// Which element keys go to: HTML, "Focus". One for each page.
class Focus : public script::Object, private dom::TreeObserver {
 public:
  static Focus& Of(const dom::Node& node);
  explicit Focus(web::GlobalScope& scope);

  // Null when no element has it.
  dom::Element* focused() const { return focused_; }
  // document.activeElement.
  dom::Element* ActiveElement() const;
  // The focused element, or else where the user last was. May be null.
  dom::Node* starting_point() const { return focused_ ? focused_ : starting_point_; }

  // element.focus(). Returns false if the element cannot have the focus.
  bool Request(dom::Element& element, const FocusOptions& options = {});
  void Clear() { MoveTo(nullptr, {}); }
  // A press on the element gives the focus to it or to an ancestor, or else takes it away.
  void MoveByMouse(dom::Element& pressed);
  void MoveByTab(bool backward);
  // The focus shows as a ring unless the mouse was used last.
  void DidUseKeyboard() { was_mouse_used_last_ = false; }

  void FlushAutofocus();
  void FixUp();

  void Trace(script::Tracer& tracer) const override;

 private:
  void MoveTo(dom::Element* element, const FocusOptions& options);
  void Give(dom::Element& element, dom::Element* previous, const FocusOptions& options);

  void DidInsert(dom::Node& node) override;
  void WillRemove(dom::Node& node) override;
  void DidChangeState(dom::Element& element, dom::State state) override;

  dom::Document& document_;
  dom::Element* focused_ = nullptr;
  StateChain within_{dom::State::kFocusWithin};
  dom::Node* starting_point_ = nullptr;
  bool was_mouse_used_last_ = false;
  // Autofocus happens at most once, and not after anything else has had the focus.
  bool is_autofocus_done_ = false;
  std::vector<dom::Element*> autofocus_candidates_;
};

}  // namespace input
