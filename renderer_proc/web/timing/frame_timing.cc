#include "renderer_proc/web/timing/frame_timing.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "renderer_proc/loop/scheduler.h"
#include "renderer_proc/web/timing/hooks.h"
#include "renderer_proc/web/timing/long_tasks.h"
#include "script/bindings.h"

namespace web {
namespace {

using base::TimePoint;
using Kind = PerformanceEntry::Kind;

constexpr size_t kBufferSize = 150;
// Event Timing rounds durations to this, in milliseconds.
constexpr double kDurationGranularity = 8;

constexpr std::array<std::string_view, 6> kInteractionEvents = {
    "pointerdown", "pointerup", "click", "keydown", "keypress", "keyup"};
constexpr std::array<std::string_view, 15> kOtherTimedEvents = {
    "auxclick",     "contextmenu",  "dblclick",   "mousedown",   "mouseenter",
    "mouseleave",   "mouseout",     "mouseover",  "mouseup",     "pointerover",
    "pointerenter", "pointerleave", "pointerout", "beforeinput", "input"};

const Kind kEventTiming("PerformanceEventTiming", &PerformanceEntry::kInterface,
                        [](script::Members& members) {
                          PerformanceEntry::DeclareFields(
                              members, {"processingStart", "processingEnd", "cancelable", "target",
                                        "interactionId"});
                        });
const Kind kPaint("PerformancePaintTiming", &PerformanceEntry::kInterface);
const Kind kLargestPaint("LargestContentfulPaint", &PerformanceEntry::kInterface,
                         [](script::Members& members) {
                           PerformanceEntry::DeclareFields(
                               members, {"renderTime", "loadTime", "size", "id", "url", "element"});
                         });

class FrameTiming : public script::Object, private loop::TaskObserver {
 public:
  explicit FrameTiming(Performance& performance)
      : performance_(performance), scope_(performance.scope()) {
    scope_.loop().AddObserver(*this);
  }

  uint64_t interaction_count() const { return interaction_count_; }

  void DidDispatch(const EventTiming& event) {
    const bool is_interaction = std::ranges::count(kInteractionEvents, event.type) > 0;
    if (!is_interaction && !std::ranges::count(kOtherTimedEvents, event.type)) return;
    scope_.Find<LongTasks>()->DidHandleInput(event.time);
    if (is_interaction &&
        std::exchange(last_interaction_, event.interaction) != event.interaction) {
      ++interaction_count_;
    }
    unrendered_.push_back({event, event.target});
    // Chromium's ids go up in sevens, which web-vitals counts on where it lacks interactionCount.
    unrendered_.back().timing.interaction = is_interaction ? 7 * interaction_count_ : 0;
  }

  bool DidRender(const MainFrameTiming& frame) {
    scope_.Find<LongTasks>()->DidStartStyle(frame.style_start);
    if (!frame.changed) {
      ReportEvents(std::exchange(unrendered_, {}), scope_.clock().Now());
      return false;
    }
    // Largest Contentful Paint stops at the first input.
    const bool has_largest = frame.largest && interaction_count_ == 0;
    if (!has_largest && unrendered_.empty() && (has_painted_ || !frame.contentful)) return false;
    unpresented_.push_back(
        {frame, has_largest ? frame.largest->element : nullptr, std::exchange(unrendered_, {})});
    return true;
  }

  void DidPresent(uint64_t main_frame, TimePoint time) {
    for (; !unpresented_.empty() && unpresented_.front().timing.id <= main_frame;
         unpresented_.pop_front()) {
      const Frame& frame = unpresented_.front();
      if (frame.timing.contentful && !std::exchange(has_painted_, true)) {
        // Simplified: a first paint of backgrounds alone is not told from the first with content.
        for (const char* name : {"first-paint", "first-contentful-paint"}) {
          performance_.Queue(
              script::NewAs<PerformanceEntry>(kPaint, "paint", name, scope_.ToTimestamp(time), 0));
        }
      }
      if (frame.largest_element)
        ReportLargestPaint(*frame.timing.largest, scope_.ToTimestamp(time));
      ReportEvents(frame.events, time);
    }
  }

 private:
  struct Dispatched {
    EventTiming timing;
    script::Root<script::Object> target;
  };
  struct Frame {
    MainFrameTiming timing;
    script::Root<script::Object> largest_element;
    std::vector<Dispatched> events;
  };

  // An event that changed nothing has no frame to wait for.
  void DidRunTask(const loop::Task& /*task*/, TimePoint /*start*/, TimePoint end) override {
    if (unrendered_.empty() || scope_.loop().scheduler().is_frame_pending()) return;
    ReportEvents(std::exchange(unrendered_, {}), end);
  }

  void ReportEvents(const std::vector<Dispatched>& events, TimePoint end) {
    for (const Dispatched& event : events) {
      performance_.Queue(NewEventEntry("event", event.timing, end));
      const bool is_press = event.timing.type == "pointerdown" || event.timing.type == "keydown";
      if (is_press && performance_.BufferOf("first-input").entries.empty()) {
        performance_.Queue(NewEventEntry("first-input", event.timing, end));
      }
    }
  }

  PerformanceEntry& NewEventEntry(std::string_view type, const EventTiming& event,
                                  TimePoint end) const {
    const double duration =
        std::round(base::ToMilliseconds(end - event.time) / kDurationGranularity) *
        kDurationGranularity;
    return script::NewAs<PerformanceEntry>(kEventTiming, type, event.type,
                                           scope_.ToTimestamp(event.time), duration)
        .Set("processingStart", scope_.ToTimestamp(event.processing_start))
        .Set("processingEnd", scope_.ToTimestamp(event.processing_end))
        .Set("cancelable", event.cancelable)
        .Set("target", event.target)
        .Set("interactionId", event.interaction);
  }

  void ReportLargestPaint(const MainFrameTiming::Largest& largest, double time) {
    performance_.Queue(
        script::NewAs<PerformanceEntry>(kLargestPaint, "largest-contentful-paint", "", time, 0)
            .Set("renderTime", time)
            // Simplified: an image counts as loaded when it is first shown.
            .Set("loadTime", largest.url.empty() ? 0 : time)
            .Set("size", largest.area)
            .Set("id", largest.element->wrapper().get().Get("id"))
            .Set("url", largest.url)
            .Set("element", largest.element));
  }

  Performance& performance_;
  GlobalScope& scope_;
  std::vector<Dispatched> unrendered_;
  std::deque<Frame> unpresented_;
  std::optional<uint64_t> last_interaction_;
  uint64_t interaction_count_ = 0;
  bool has_painted_ = false;
};

}  // namespace

void InstallFrameTiming(Performance& performance) {
  performance.Support("event", {.limit = kBufferSize, .is_on_timeline = false});
  performance.Support("first-input", {});
  performance.Support("paint", {});
  performance.Support("largest-contentful-paint", {.limit = kBufferSize, .is_on_timeline = false});
  auto& timing = performance.scope().Attach<FrameTiming>(performance);
  script::Expose(kEventTiming, kPaint, kLargestPaint);
  script::Extend(Performance::kInterface, [&timing](script::Members& members) {
    members.Attribute("interactionCount",
                      [&timing](Performance&) { return timing.interaction_count(); });
  });
}

void ReportEventTiming(GlobalScope& window, const EventTiming& event) {
  window.Find<FrameTiming>()->DidDispatch(event);
}

bool ReportMainFrame(GlobalScope& window, const MainFrameTiming& frame) {
  return window.Find<FrameTiming>()->DidRender(frame);
}

void ReportFramePresented(GlobalScope& window, uint64_t main_frame, base::TimePoint time) {
  window.Find<FrameTiming>()->DidPresent(main_frame, time);
}

}  // namespace web
