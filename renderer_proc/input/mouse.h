#pragma once

#include <optional>

#include "renderer_proc/dom/tree_observer.h"
#include "renderer_proc/input/hover.h"

namespace web {
class GlobalScope;
}

namespace input {

// From what the mouse does to pointer, mouse and wheel events. One for each page that it visits.
class Mouse : public script::Object, private dom::TreeObserver {
 public:
  explicit Mouse(web::GlobalScope& scope);

  void Move(Point point);
  void Press(Point point, int click_count);
  void Release(Point point, int click_count);
  // Returns false if a listener cancelled the scroll.
  bool Wheel(Point point, double delta, bool cancelable);

  // The page may move under a pointer that stands still. The first notices, and the second fires
  // the events in the next frame.
  void DidUpdateLayout();
  void UpdateStaleHover();

  // setPointerCapture and its kin.
  void SetCapture(dom::Element& element, int pointer_id);
  void ReleaseCapture(dom::Element& element, int pointer_id);
  bool HasCapture(const dom::Element& element, int pointer_id) const;

  void Trace(script::Tracer& tracer) const override;

 private:
  PointerEventInit Init(Point point, int16_t button = MouseFields::kNoButton, int detail = 0) const;
  dom::Element* HitTest(Point point) const;
  dom::Element* FindTarget(Point point) const;
  void ProcessPendingCapture();
  // Returns false if either event was cancelled.
  bool FirePointerThenMouse(std::string_view what, const PointerEventInit& init);
  void FireClick(dom::Element& target, int click_count);

  void WillRemove(dom::Node& node) override;

  dom::Window& window_;
  std::optional<Point> position_;
  Hover hover_;
  StateChain active_{dom::State::kActive};
  bool is_down_ = false;
  // Cancelling `pointerdown` stops the mouse events until the release, but not the click.
  bool are_mouse_events_stopped_ = false;
  dom::Element* pressed_ = nullptr;
  dom::Element* capture_ = nullptr;
  dom::Element* pending_capture_ = nullptr;
  // How many layouts in a row have changed what is under the pointer.
  int unsettled_layouts_ = 0;
  bool is_hover_stale_ = false;
};

}  // namespace input
