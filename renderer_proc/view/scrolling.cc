#include "renderer_proc/view/scrolling.h"

#include "base/time.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/layout/coordinates.h"
#include "renderer_proc/layout/layout_tree.h"
#include "renderer_proc/layout/overflow.h"
#include "renderer_proc/layout/sizer.h"
#include "renderer_proc/view/element_geometry.h"
#include "renderer_proc/view/rendering_steps.h"

namespace view {
namespace {

using layout::Box;
using layout::LayoutTree;
using layout::LayoutUnit;
using layout::Point;

// Chromium: a smooth scroll takes this long for each square root of a pixel, up to a limit.
constexpr base::Duration kGlideUnit = std::chrono::microseconds(16'667);
constexpr base::Duration kLongestGlide = std::chrono::milliseconds(1500);

// The root element's style speaks for the viewport.
const css::ComputedStyle& StyleOfScroller(const Box& scroller) {
  return *(scroller.parent || scroller.children.empty() ? &scroller : scroller.children[0])->style;
}

bool IsSmooth(const Box& scroller, ScrollBehavior behavior) {
  if (behavior != ScrollBehavior::kAuto) return behavior == ScrollBehavior::kSmooth;
  return StyleOfScroller(scroller).scroll_behavior() == css::ScrollBehavior::kSmooth;
}

// CSS Scroll Snap: what is brought into view, and the part of a scroller that counts as its view.
layout::Rect SnapArea(const Box& box) {
  const css::ComputedStyle& style = *box.style;
  return Outset(LocalBounds(box), {LayoutUnit::Nearest(style.scroll_margin_top()),
                                   LayoutUnit::Nearest(style.scroll_margin_right()),
                                   LayoutUnit::Nearest(style.scroll_margin_bottom()),
                                   LayoutUnit::Nearest(style.scroll_margin_left())});
}
layout::Rect Snapport(const Box& scroller) {
  const css::ComputedStyle& style = StyleOfScroller(scroller);
  const layout::Rect port = scroller.padding_box();
  return Inset(port, {layout::Resolve(style.scroll_padding_top(), port.height),
                      layout::Resolve(style.scroll_padding_right(), port.width),
                      layout::Resolve(style.scroll_padding_bottom(), port.height),
                      layout::Resolve(style.scroll_padding_left(), port.width)});
}

// How far to scroll along one axis, given how far the box's ends are from the view's.
LayoutUnit DistanceTo(ScrollAlignment alignment, double to_start, double to_end, double view) {
  const double to_center = (to_start + to_end) / 2;
  // The box is wholly in the view, or covers it.
  const bool is_shown = to_start * to_end <= 0;
  const double to_nearest = is_shown                                ? 0
                            : std::abs(to_start) < std::abs(to_end) ? to_start
                                                                    : to_end;
  switch (alignment) {
    case ScrollAlignment::kStart:
      return LayoutUnit::Nearest(to_start);
    case ScrollAlignment::kCenter:
      return LayoutUnit::Nearest(to_center);
    case ScrollAlignment::kEnd:
      return LayoutUnit::Nearest(to_end);
    case ScrollAlignment::kCenterIfHidden:
      if (to_start >= view || to_end <= -view) return LayoutUnit::Nearest(to_center);
      [[fallthrough]];
    default:
      return LayoutUnit::Nearest(to_nearest);
  }
}

}  // namespace

Scrolling& Scrolling::Current() { return web::GlobalScope::Current().Get<Scrolling>(); }

Point Scrolling::ScrollTo(Box& scroller, Point offset, ScrollBehavior behavior) {
  const int id = scroller.scroller->id;
  std::erase_if(glides_, [id](const Glide& glide) { return glide.scroller_id == id; });
  if (!IsSmooth(scroller, behavior)) {
    LayoutTree::Current().SetScrollOffset(scroller, offset);
    return scroller.scroll_offset();
  }
  offset = layout::ScrollRangeOf(scroller).Nearest(offset);
  if (offset != scroller.scroll_offset()) {
    glides_.push_back({id, scroller.scroll_offset(), offset});
    scope_.loop().RequestFrame();
  }
  return offset;
}

void Scrolling::ScrollIntoView(const Box& box, ScrollAlignment vertical, ScrollAlignment horizontal,
                               ScrollBehavior behavior) {
  layout::RectF rect = ToPixels(SnapArea(box));
  for (const Box* each = &box; each->parent && !each->is_fixed_to_viewport();) {
    rect = layout::MapRect(ToContainer(*each), rect);
    Box& container = *each->container();
    each = &container;
    if (!container.is_scroll_container()) continue;
    const layout::RectF view = ToPixels(Snapport(container));
    const Point before = container.scroll_offset();
    const Point wanted = {
        DistanceTo(horizontal, rect.x - view.x, rect.right() - view.right(), view.width),
        DistanceTo(vertical, rect.y - view.y, rect.bottom() - view.bottom(), view.height)};
    const Point moved = ScrollTo(container, before + wanted, behavior) - before;
    rect.x -= moved.x.px();
    rect.y -= moved.y.px();
    const layout::RectF shown = rect.Intersect(view);
    if (shown.width >= 0 && shown.height >= 0) rect = shown;
  }
}

// Simplified: this runs on the main thread, and its curve only resembles Chromium's.
bool Scrolling::Advance(Glide& glide, double frame_time) {
  Box* scroller = LayoutTree::Current().FindScroller(glide.scroller_id);
  if (!scroller) return true;
  if (!glide.start) glide.start = frame_time;
  const Point way = glide.to - glide.from;
  const double distance = std::max(std::abs(way.x.px()), std::abs(way.y.px()));
  const double duration = std::min(std::sqrt(distance) * base::ToMilliseconds(kGlideUnit),
                                   base::ToMilliseconds(kLongestGlide));
  const double time = std::min((frame_time - *glide.start) / duration, 1.0);
  const double eased = time * time * (3 - 2 * time);
  const Point along = {LayoutUnit::Nearest(way.x.px() * eased),
                       LayoutUnit::Nearest(way.y.px() * eased)};
  LayoutTree::Current().SetScrollOffset(*scroller, glide.from + along);
  return scroller->scroll_offset() == glide.to || time == 1;
}

void Scrolling::RunScrollSteps(double frame_time) {
  LayoutTree& tree = LayoutTree::Current();
  if (!glides_.empty()) tree.Update();
  std::erase_if(glides_, [frame_time](Glide& glide) { return Advance(glide, frame_time); });
  if (!glides_.empty()) scope_.loop().RequestFrame();

  std::vector<script::Root<dom::Node>> moved;
  std::vector<script::Root<dom::Node>> stopped;
  for (const int id : tree.TakeMovedScrollers()) {
    const Box* box = tree.FindScroller(id);
    if (!box || !box->node) continue;
    moved.emplace_back(box->node);
    if (std::ranges::count(glides_, id, &Glide::scroller_id) == 0) stopped.emplace_back(box->node);
  }
  for (dom::Node* node : moved) node->Fire("scroll", {.bubbles = node->is_document()});
  for (dom::Node* node : stopped) node->Fire("scrollend", {.bubbles = node->is_document()});
}

void RunScrollSteps(double frame_time) { Scrolling::Current().RunScrollSteps(frame_time); }

void ScrollBy(int scroller_id, double x, double y) {
  LayoutTree& tree = LayoutTree::Current();
  tree.Update();
  if (Box* box = tree.FindScroller(scroller_id)) {
    const Point by = {LayoutUnit::Nearest(x), LayoutUnit::Nearest(y)};
    Scrolling::Current().ScrollTo(*box, box->scroll_offset() + by, ScrollBehavior::kInstant);
  }
}

void ScrollIntoViewIfNeeded(dom::Element& element) {
  if (const Box* box = ForceBox(element, "focus")) {
    Scrolling::Current().ScrollIntoView(*box, ScrollAlignment::kCenterIfHidden,
                                        ScrollAlignment::kCenterIfHidden, ScrollBehavior::kAuto);
  }
}

}  // namespace view
