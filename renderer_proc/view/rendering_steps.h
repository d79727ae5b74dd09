#pragma once

#include <optional>

#include "renderer_proc/layout/geometry.h"

namespace dom {
class Element;
}

// The steps of HTML's "update the rendering" that need geometry, in the order that it runs them.
// Whatever gives one of them something to do also asks the event loop for a frame.
namespace view {

// Moves smooth scrolls on to this frame's time (a DOMHighResTimeStamp), then fires `scroll` and
// `scrollend`. The viewport never changes size, so there are no resize steps.
void RunScrollSteps(double frame_time);

// Style, layout and ResizeObserver callbacks, again and again while deeper elements change.
// Layout is up to date afterwards, unless the loop's error handler changed something.
void UpdateLayoutAndResizeObservers();

// Computes the intersections, and queues a task for the callbacks.
void UpdateIntersectionObservations(double frame_time);

// The compositor has scrolled the scroller with this id by so much. Call before RunScrollSteps.
void ScrollBy(int scroller_id, double x, double y);

// Where an action aims, in the viewport, as of the last layout. Nothing if the element has no box.
struct Position {
  double x = 0;
  double y = 0;
};
std::optional<Position> CenterOf(const dom::Element& element);

// Scrolls no further than it takes to show the element, as focusing it does.
void ScrollIntoViewIfNeeded(dom::Element& element);

}  // namespace view
