#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/time.h"
#include "script/object.h"

// What loading, input and rendering tell a page's performance timeline.
namespace web {

class GlobalScope;

// `name` is a string literal: domInteractive, domContentLoadedEventStart, domContentLoadedEventEnd,
// domComplete, loadEventStart or loadEventEnd.
void ReportLoadMilestone(GlobalScope& window, const char* name);

// Just before `api` settles a promise, whose reactions will be the rest of the task. They are then
// that task's script, if it makes a long animation frame.
void ReportResolving(GlobalScope& scope, std::string_view api);

// Lives while style or layout is computed. If a script forced that, the time is put down to it.
class ForcedLayoutTimer {
 public:
  explicit ForcedLayoutTimer(GlobalScope& window);
  ForcedLayoutTimer(const ForcedLayoutTimer&) = delete;
  ForcedLayoutTimer& operator=(const ForcedLayoutTimer&) = delete;
  ~ForcedLayoutTimer();

 private:
  GlobalScope& window_;
  std::optional<base::TimePoint> start_;
};

// After the listeners of a trusted event. Kinds that Event Timing leaves out are ignored.
struct EventTiming {
  std::string type;
  script::Object* target = nullptr;
  base::TimePoint time;
  base::TimePoint processing_start;
  base::TimePoint processing_end;
  uint64_t interaction = 0;
  bool cancelable = false;
};
void ReportEventTiming(GlobalScope& window, const EventTiming& event);

// At the end of each rendering task.
struct MainFrameTiming {
  struct Largest {
    script::Object* element = nullptr;
    int64_t area = 0;
    std::string url;  // Of an image.
  };
  uint64_t id = 0;
  base::TimePoint render_start;
  base::TimePoint style_start;
  // Whether anything was committed, so that this frame will be presented.
  bool changed = false;
  bool contentful = false;
  // If it has a larger text or image than any frame before.
  std::optional<Largest> largest;
};
// Returns whether any entry waits for this frame to be presented.
bool ReportMainFrame(GlobalScope& window, const MainFrameTiming& frame);

// This main frame, and so each one before it, is on the screen.
void ReportFramePresented(GlobalScope& window, uint64_t main_frame, base::TimePoint time);

}  // namespace web
