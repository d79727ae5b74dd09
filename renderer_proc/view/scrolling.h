#pragma once

#include <optional>
#include <vector>

#include "renderer_proc/layout/box.h"
#include "script/object.h"

namespace web {
class GlobalScope;
}

namespace view {

// In the order of the ScrollBehavior and ScrollLogicalPosition enumerations.
enum class ScrollBehavior { kAuto, kInstant, kSmooth };
enum class ScrollAlignment { kStart, kCenter, kEnd, kNearest, kCenterIfHidden };

// CSSOM View, "scrolling": moves scrollers at once or over several frames, and fires their events.
// Layout must be up to date.
class Scrolling : public script::Object {
 public:
  static Scrolling& Current();
  explicit Scrolling(web::GlobalScope& scope) : scope_(scope) {}

  // Returns the offset that it will end at.
  layout::Point ScrollTo(layout::Box& scroller, layout::Point offset, ScrollBehavior behavior);
  // Scrolls each scroll container around the box, from the inside out.
  void ScrollIntoView(const layout::Box& box, ScrollAlignment vertical, ScrollAlignment horizontal,
                      ScrollBehavior behavior);

  void RunScrollSteps(double frame_time);

 private:
  struct Glide {
    int scroller_id;
    layout::Point from;
    layout::Point to;
    // The time of its first frame.
    std::optional<double> start;
  };

  // Returns whether it has arrived.
  static bool Advance(Glide& glide, double frame_time);

  web::GlobalScope& scope_;
  std::vector<Glide> glides_;
};

}  // namespace view
