#include "renderer_proc/input/mouse.h"

#include <cmath>

#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/forms/page_state.h"
#include "renderer_proc/forms/popover.h"
#include "renderer_proc/input/focusable.h"
#include "renderer_proc/input/input_router.h"
#include "renderer_proc/input/mouse_actions.h"
#include "renderer_proc/paint/hit_test.h"

namespace input {
namespace {

constexpr int16_t kMainButton = 0;
constexpr int kWheelDeltaOfNotch = 120;
// A rule such as `a:hover { display: none }` flickers for ever, and the run must still end.
constexpr int kMostUnsettledLayouts = 8;

// Simplified: in Chromium the elements inside a disabled control still get its mouse events.
bool IsInDisabledControl(const dom::Element* element) {
  for (; element; element = dom::FlatParentElement(*element)) {
    if (element->HasState(dom::State::kDisabled) && !element->Is("fieldset"_atom)) return true;
  }
  return false;
}

void CheckPointerId(int pointer_id) {
  if (pointer_id == PointerFields::kMouseId) return;
  throw script::DomException("NotFoundError", "No active pointer with the given id is found.");
}

}  // namespace

Mouse::Mouse(web::GlobalScope& scope) : window_(static_cast<dom::Window&>(scope)) {
  window_.document().AddObserver(*this);
}

PointerEventInit Mouse::Init(Point point, int16_t button, int detail) const {
  return {{{kUserEvent, &window_, detail},
           {.client = point, .screen = point, .button = button, .buttons = is_down_}},
          {.id = PointerFields::kMouseId, .type = "mouse", .is_primary = true}};
}

dom::Element* Mouse::HitTest(Point point) const {
  dom::Document& document = window_.document();
  dom::Element* hit =
      paint::HitTest(document, static_cast<float>(point.x), static_cast<float>(point.y));
  // Simplified: the pointer does not reach what is behind an inert element.
  while (hit && IsInert(*hit)) hit = dom::FlatParentElement(*hit);
  if (hit) return hit;
  // A modal dialog's backdrop covers the page.
  const std::vector<dom::Element*>& dialogs = forms::PageState::Of(document).modal_dialogs;
  return dialogs.empty() ? document.document_element() : dialogs.back();
}

dom::Element* Mouse::FindTarget(Point point) const { return capture_ ? capture_ : HitTest(point); }

bool Mouse::FirePointerThenMouse(std::string_view what, const PointerEventInit& init) {
  if (!hover_.element()) return false;
  if (!FireOfFamily(Family::kPointer, what, *hover_.element(), init) && what == "down") {
    are_mouse_events_stopped_ = true;
  }
  // Asked again, since a listener may have removed the element.
  dom::Element* target = hover_.element();
  if (!target || are_mouse_events_stopped_) return false;
  if (what != "move" && IsInDisabledControl(target)) return true;
  return FireOfFamily(Family::kMouse, what, *target, init);
}

void Mouse::Move(Point point) {
  const Point from = std::exchange(position_, point).value_or(point);
  ProcessPendingCapture();
  PointerEventInit init = Init(point);
  hover_.MoveTo(FindTarget(point), init);
  init.fields.movement = {std::floor(point.x) - std::floor(from.x),
                          std::floor(point.y) - std::floor(from.y)};
  FirePointerThenMouse("move", init);
}

void Mouse::Press(Point point, int click_count) {
  position_ = point;
  is_down_ = true;
  hover_.MoveTo(HitTest(point), Init(point));
  pressed_ = hover_.element();
  active_.MoveTo(pressed_);
  if (!FirePointerThenMouse("down", Init(point, kMainButton, click_count))) return;
  if (dom::Element* target = hover_.element()) RunPressAction(*target, point, click_count);
}

void Mouse::Release(Point point, int click_count) {
  position_ = point;
  ProcessPendingCapture();
  dom::Element* released = FindTarget(point);
  is_down_ = false;
  active_.MoveTo(nullptr);
  hover_.MoveTo(released, Init(point));
  if (released && released == pressed_) forms::DismissPopoversOutside(*released);
  FirePointerThenMouse("up", Init(point, kMainButton, click_count));
  are_mouse_events_stopped_ = false;
  if (pressed_) RunReleaseAction(*pressed_);

  dom::Element* captured = capture_;
  pending_capture_ = nullptr;
  ProcessPendingCapture();
  const dom::Element* pressed = std::exchange(pressed_, nullptr);
  if (!pressed || !released) return;
  // A click is a press and a release on one element, which may be an ancestor of both.
  dom::Element* target =
      captured ? captured : dom::AsElement(dom::FlatCommonAncestor(*pressed, *released));
  if (target) FireClick(*target, click_count);
  if (captured) DidUpdateLayout();
}

void Mouse::FireClick(dom::Element& target, int click_count) {
  PointerEventInit init = Init(position_.value_or(Point()), kMainButton, click_count);
  init.pointer.is_primary = false;
  if (IsInDisabledControl(&target)) return;
  FireUserEvent(target, script::New<PointerEvent>("click", init));
  if (click_count == 2) FireUserEvent(target, script::New<MouseEvent>("dblclick", init));
}

bool Mouse::Wheel(Point point, double delta, bool cancelable) {
  dom::Element* target = HitTest(point);
  if (!target) return true;
  const int notches = static_cast<int>(delta < 0) - static_cast<int>(delta > 0);
  WheelEventInit init = {Init(point),
                         {.delta_y = delta, .wheel_delta_y = notches * kWheelDeltaOfNotch}};
  init.cancelable = cancelable;
  return FireUserEvent(*target, script::New<WheelEvent>("wheel", init));
}

void Mouse::DidUpdateLayout() {
  is_hover_stale_ = position_ && !hover_.IsAt(FindTarget(*position_));
  unsettled_layouts_ = is_hover_stale_ ? unsettled_layouts_ + 1 : 0;
  if (is_hover_stale_ && unsettled_layouts_ <= kMostUnsettledLayouts) window_.loop().RequestFrame();
}

void Mouse::UpdateStaleHover() {
  if (!std::exchange(is_hover_stale_, false) || !position_) return;
  hover_.MoveTo(FindTarget(*position_), Init(*position_));
}

void Mouse::SetCapture(dom::Element& element, int pointer_id) {
  CheckPointerId(pointer_id);
  if (!element.is_connected()) throw script::DomException("InvalidStateError", "InvalidStateError");
  if (is_down_) pending_capture_ = &element;
}

void Mouse::ReleaseCapture(dom::Element& element, int pointer_id) {
  CheckPointerId(pointer_id);
  if (pending_capture_ == &element) pending_capture_ = nullptr;
}

bool Mouse::HasCapture(const dom::Element& element, int pointer_id) const {
  return pointer_id == PointerFields::kMouseId && pending_capture_ == &element;
}

// Pointer Events, "Process pending pointer capture": a change takes effect at the next event.
void Mouse::ProcessPendingCapture() {
  if (capture_ == pending_capture_) return;
  PointerEventInit init = Init(position_.value_or(Point()));
  init.cancelable = false;
  if (dom::Element* lost = std::exchange(capture_, pending_capture_)) {
    FireUserEvent(*lost, script::New<PointerEvent>("lostpointercapture", init));
  }
  if (dom::Element* got = capture_) {
    hover_.MoveTo(got, Init(init.fields.client));
    FireUserEvent(*got, script::New<PointerEvent>("gotpointercapture", init));
  }
}

void Mouse::WillRemove(dom::Node& node) {
  hover_.WillRemove(node);
  active_.WillRemove(node);
  for (dom::Element** element : {&pressed_, &capture_, &pending_capture_}) {
    if (dom::FlatContains(node, *element)) *element = nullptr;
  }
}

void Mouse::Trace(script::Tracer& tracer) const {
  tracer.Visit(hover_, active_, pressed_, capture_, pending_capture_);
}

}  // namespace input
