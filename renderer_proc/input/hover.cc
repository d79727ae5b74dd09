#include "renderer_proc/input/hover.h"

#include <algorithm>

#include "base/strings.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/input/input_router.h"

namespace input {
namespace {

using Elements = std::vector<script::Root<dom::Element>>;

std::string TypeOf(Family family, std::string_view what) {
  return base::StrCat(family == Family::kPointer ? "pointer" : "mouse", what);
}

// From `element` outward, up to but without `end`.
Elements AncestorsBelow(dom::Element* element, const dom::Node* end) {
  Elements elements;
  for (; element && element != end; element = dom::FlatParentElement(*element)) {
    elements.emplace_back(element);
  }
  return elements;
}

// Chromium: there is an event for each element crossed, so it is fired only if some node might
// hear it. A listener on the window alone does not count.
bool MayBeHeard(const dom::Node* node, std::string_view type) {
  while (node && !node->HasListener(type)) node = dom::FlatParent(*node);
  return node != nullptr;
}

// `out` or `over` at the element itself, and then `leave` or `enter` at each one crossed.
void FireCrossing(Family family, std::string_view once, dom::Element* element,
                  std::string_view at_each, const Elements& crossed, PointerEventInit init) {
  if (element && element->is_connected()) FireOfFamily(family, once, *element, init);
  init.bubbles = init.cancelable = init.composed = false;
  for (dom::Element* each : crossed) {
    if (MayBeHeard(each, TypeOf(family, at_each))) FireOfFamily(family, at_each, *each, init);
  }
}

}  // namespace

bool FireOfFamily(Family family, std::string_view what, dom::Element& target,
                  const PointerEventInit& init) {
  if (family == Family::kMouse) {
    return FireUserEvent(target, script::New<MouseEvent>(TypeOf(family, what), init));
  }
  PointerEventInit uncounted = init;
  uncounted.detail = 0;
  return FireUserEvent(target, script::New<PointerEvent>(TypeOf(family, what), uncounted));
}

void Hover::MoveTo(dom::Element* target, const PointerEventInit& init) {
  if (IsAt(target)) return;
  dom::Element* old = element();
  const dom::Node* common = old && target ? dom::FlatCommonAncestor(*old, *target) : nullptr;
  const Elements left = AncestorsBelow(old, common);
  Elements entered = AncestorsBelow(target, common);
  std::ranges::reverse(entered);
  // The pointer was never over a stand-in, so that gets no `out`.
  dom::Element* moved_out = std::exchange(was_removed_, false) ? nullptr : old;
  chain_.MoveTo(target);

  PointerEventInit leaving = init;
  leaving.related_target = target;
  PointerEventInit entering = init;
  entering.related_target = old;
  for (const Family family : {Family::kPointer, Family::kMouse}) {
    FireCrossing(family, "out", moved_out, "leave", left, leaving);
    FireCrossing(family, "over", target, "enter", entered, entering);
  }
}

}  // namespace input
