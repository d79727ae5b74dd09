#include "analysis/page_timing.h"

#include <algorithm>
#include <map>
#include <set>

namespace analysis {
namespace {

using base::Duration;
using trace::MarkKind;

// web-vitals: of every so many interactions, the slowest counts as an outlier.
constexpr size_t kInteractionsPerOutlier = 50;

// A tab that goes to another site, or is reloaded after a crash, has a new main thread. It is known
// by the frames that it made for the tab's pages.
std::set<const Thread*> ThreadsOfFirstTab(const Timeline& timeline, const Thread* first) {
  std::set<uint64_t> pages;
  for (const Event* navigation : timeline.Marks(MarkKind::kNavigationStart)) {
    if (navigation->count == 1) pages.insert(navigation->id);
  }
  std::set<const Thread*> threads;
  if (first) threads.insert(first);
  for (const Event* frame : timeline.Marks(MarkKind::kMainFrame)) {
    if (pages.contains(frame->count)) threads.insert(&timeline.ThreadOf(*frame));
  }
  return threads;
}

}  // namespace

PageTiming::PageTiming(const Timeline& timeline)
    : timeline_(timeline),
      origin_(timeline.PageOrigin()),
      presented_(timeline.Marks(MarkKind::kFramePresented)),
      presented_by_page_(presented_) {
  std::ranges::stable_sort(presented_by_page_, {}, &Event::count);
  const auto found = std::ranges::find_if(timeline.threads(), [](const Thread& thread) {
    return thread.process_name.starts_with("renderer") && thread.name == "main";
  });
  if (found != timeline.threads().end()) main_thread_ = &*found;
  main_frames_ = Marks(MarkKind::kMainFrame);
  // Thread by thread, in the order written, which tells apart marks with equal times.
  std::ranges::sort(main_frames_);
}

std::vector<const Event*> PageTiming::Marks(MarkKind kind) const {
  std::vector<const Event*> marks = timeline_.Marks(kind);
  const std::set<const Thread*> threads = ThreadsOfFirstTab(timeline_, main_thread_);
  std::erase_if(marks,
                [&](const Event* mark) { return !threads.contains(&timeline_.ThreadOf(*mark)); });
  return marks;
}

std::optional<Duration> PageTiming::SinceOrigin(const Event* event) const {
  return event ? std::optional(event->start - origin_) : std::nullopt;
}

std::optional<Duration> PageTiming::FirstMark(MarkKind kind) const {
  const std::vector<const Event*> marks = Marks(kind);
  return SinceOrigin(marks.empty() ? nullptr : marks.front());
}

const Event* PageTiming::PresentationOf(const Event& main_frame) const {
  const auto of_page =
      std::ranges::equal_range(presented_by_page_, main_frame.count, {}, &Event::count);
  const auto found = std::ranges::lower_bound(of_page, main_frame.id, {}, &Event::id);
  return found == of_page.end() ? nullptr : *found;
}

std::optional<Duration> PageTiming::FirstContentfulPaint() const {
  for (const Event* frame : main_frames_) {
    if (frame->name == "contentful" && PresentationOf(*frame)) {
      return SinceOrigin(PresentationOf(*frame));
    }
  }
  return std::nullopt;
}

std::optional<Duration> PageTiming::LargestContentfulPaint() const {
  // What appears after the user's first input is no longer part of loading.
  const std::vector<const Event*> inputs = Marks(MarkKind::kInputHandled);
  const Event* presentation = nullptr;
  for (const Event* candidate : Marks(MarkKind::kLargestContent)) {
    if (!inputs.empty() && candidate->start > inputs.front()->start) break;
    // The main frame's own mark comes next.
    const auto main_frame = std::ranges::upper_bound(main_frames_, candidate);
    if (main_frame == main_frames_.end()) break;
    // Nor is a later page of the tab.
    if (presentation && presentation->count != (*main_frame)->count) break;
    if (const Event* frame = PresentationOf(**main_frame)) presentation = frame;
  }
  return SinceOrigin(presentation);
}

std::vector<LongTask> PageTiming::LongTasks() const {
  std::vector<LongTask> tasks;
  for (const Thread* thread : ThreadsOfFirstTab(timeline_, main_thread_)) {
    for (const Event& event : timeline_.events(*thread)) {
      if (event.Is(MarkKind::kLongTask)) {
        tasks.push_back({event.name, event.other_time, event.start - event.other_time});
      } else if (event.Is(trace::Category::kTask) && event.unfinished &&
                 event.duration() >= kLongTask) {
        tasks.push_back({event.name, event.start, event.duration()});
      }
    }
  }
  return tasks;
}

Duration PageTiming::TotalBlockingTime() const {
  Duration total{};
  const std::optional<Duration> first_paint = FirstContentfulPaint();
  if (!first_paint) return total;
  for (const LongTask& task : LongTasks()) {
    const Duration counted =
        task.start + task.duration - std::max(task.start, origin_ + *first_paint);
    total += std::max(counted - kLongTask, Duration::zero());
  }
  return total;
}

// As in Chromium, an input that needs no frame is over when its listeners are, and one whose frame
// changes nothing is over with that frame's task.
base::TimePoint PageTiming::NextPaintAfter(const Event& input) const {
  const auto frame = std::ranges::upper_bound(main_frames_, &input);
  if (input.detail != "frame" || frame == main_frames_.end()) return input.start;
  // A click on a link may be the last thing that its thread does.
  if ((*frame)->thread != input.thread) return input.start;
  const Event* presentation = (*frame)->name == "unchanged" ? nullptr : PresentationOf(**frame);
  return (presentation ? presentation : *frame)->start;
}

std::vector<Interaction> PageTiming::Interactions() const {
  struct Span {
    std::string_view event;
    base::TimePoint sent, began, ended, painted;
  };
  // The events of an interaction that reach the screen together are processed as one.
  std::map<std::pair<uint64_t, base::TimePoint>, Span> spans;
  for (const Event* input : Marks(MarkKind::kInputHandled)) {
    const base::TimePoint sent = std::min(input->other_time, input->start);
    const base::TimePoint began = std::clamp(base::FromWire(input->count), sent, input->start);
    const Span span{input->name, sent, began, input->start, NextPaintAfter(*input)};
    Span& joined = spans.try_emplace({input->id, span.painted}, span).first->second;
    if (span.ended - span.began > joined.ended - joined.began) joined.event = span.event;
    joined.ended = span.ended;
  }

  std::map<uint64_t, Interaction> slowest;
  for (const auto& [key, span] : spans) {
    const Interaction interaction{span.event, span.began - span.sent, span.ended - span.began,
                                  span.painted - span.ended};
    Interaction& kept = slowest[key.first];
    if (interaction.total() >= kept.total()) kept = interaction;
  }
  std::vector<Interaction> interactions;
  interactions.reserve(slowest.size());
  for (const auto& [id, interaction] : slowest) interactions.push_back(interaction);
  std::ranges::stable_sort(interactions, std::greater(), &Interaction::total);
  return interactions;
}

std::optional<Interaction> PageTiming::Inp() const {
  const std::vector<Interaction> interactions = Interactions();
  if (interactions.empty()) return std::nullopt;
  return interactions[interactions.size() / kInteractionsPerOutlier];
}

}  // namespace analysis
