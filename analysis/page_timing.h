#pragma once

#include <optional>
#include <vector>

#include "analysis/timeline.h"

namespace analysis {

// Long Tasks API: a task this long keeps input waiting noticeably.
constexpr base::Duration kLongTask = std::chrono::milliseconds(50);

// A click or a key press, by its slowest event, in the three parts that INP has.
struct Interaction {
  base::Duration total() const { return input_delay + processing + presentation_delay; }

  std::string_view event;
  // From the input until its listeners began.
  base::Duration input_delay{};
  base::Duration processing{};
  // From the end of the listeners until the frame that they asked for was on the screen.
  base::Duration presentation_delay{};
};

struct LongTask {
  std::string_view name;
  base::TimePoint start;
  base::Duration duration;
};

// What the user of the first tab went through. Marks are enough for it. Moments count from the
// start of navigation, and are missing if they never came.
class PageTiming {
 public:
  explicit PageTiming(const Timeline& timeline);

  // Null if no renderer started.
  const Thread* main_thread() const { return main_thread_; }

  // The marks of one kind that the page's main thread wrote.
  std::vector<const Event*> Marks(trace::MarkKind kind) const;
  std::optional<base::Duration> FirstMark(trace::MarkKind kind) const;

  // The mark of the first frame on the screen that had this main frame in it, or null.
  const Event* PresentationOf(const Event& main_frame) const;
  const std::vector<const Event*>& presented_frames() const { return presented_; }

  std::optional<base::Duration> FirstContentfulPaint() const;
  std::optional<base::Duration> LargestContentfulPaint() const;

  std::vector<LongTask> LongTasks() const;
  // What long tasks took beyond kLongTask, after the first contentful paint.
  base::Duration TotalBlockingTime() const;

  // The slowest first.
  std::vector<Interaction> Interactions() const;
  // Interaction to next paint: the slowest interaction, leaving out one in every 50.
  std::optional<Interaction> Inp() const;

 private:
  std::optional<base::Duration> SinceOrigin(const Event* event) const;
  base::TimePoint NextPaintAfter(const Event& input) const;

  const Timeline& timeline_;
  base::TimePoint origin_;
  const Thread* main_thread_ = nullptr;
  std::vector<const Event*> main_frames_;
  std::vector<const Event*> presented_;
  // The same by page, since each numbers its own main frames.
  std::vector<const Event*> presented_by_page_;
};

}  // namespace analysis
