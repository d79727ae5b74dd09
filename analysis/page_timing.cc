#include "analysis/page_timing.h"

#include <algorithm>
#include <map>

namespace analysis {
namespace {

using base::Duration;
using trace::MarkKind;

// web-vitals: of every so many interactions, the slowest counts as an outlier.
constexpr size_t kInteractionsPerOutlier = 50;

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
}

std::vector<const Event*> PageTiming::Marks(MarkKind kind) const {
  std::vector<const Event*> marks = timeline_.Marks(kind);
  std::erase_if(marks,
                [&](const Event* mark) { return &timeline_.ThreadOf(*mark) != main_thread_; });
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
  const auto frame = std::ranges::find(main_frames_, "contentful", &Event::name);
  return SinceOrigin(frame == main_frames_.end() ? nullptr : PresentationOf(**frame));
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
    if (const Event* frame = PresentationOf(**main_frame)) presentation = frame;
  }
  return SinceOrigin(presentation);
}

std::vector<LongTask> PageTiming::LongTasks() const {
  std::vector<LongTask> tasks;
  if (!main_thread_) return tasks;
  for (const Event& event : timeline_.events(*main_thread_)) {
    if (event.Is(MarkKind::kLongTask)) {
      tasks.push_back({event.name, event.other_time, event.start - event.other_time});
    } else if (event.Is(trace::Category::kTask) && event.unfinished &&
               event.duration() >= kLongTask) {
      tasks.push_back({event.name, event.start, event.duration()});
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
  // Marks of one thread lie in the order written, which tells apart those with equal times.
  const auto frame = std::ranges::upper_bound(main_frames_, &input);
  if (input.detail != "frame" || frame == main_frames_.end()) return input.start;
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
