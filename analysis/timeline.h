#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "base/time.h"
#include "base/trace.h"

namespace proto {
class Trace;
}

namespace analysis {

// A place in Timeline::events().
using Index = uint32_t;
constexpr Index kNone = std::numeric_limits<Index>::max();

// A stretch of work, or something that happened at one moment. proto/trace.proto says what the
// fields mean for each kind.
struct Event {
  enum class Kind : uint8_t { kWork, kPost, kEnqueue, kDrop, kSchedule, kMark };

  bool Is(trace::Category wanted) const { return kind == Kind::kWork && category == wanted; }
  bool Is(trace::MarkKind wanted) const { return kind == Kind::kMark && mark == wanted; }
  base::Duration duration() const { return end - start; }

  Kind kind = Kind::kWork;
  // The work's thread was killed, or its records cut, before the work ended.
  bool unfinished = false;
  trace::Category category = trace::Category::kThreadWork;
  trace::MarkKind mark = trace::MarkKind::kNavigationStart;
  base::TimePoint start;
  base::TimePoint end;
  base::TimePoint other_time;
  trace::Id id = 0;
  int64_t count = 0;
  std::string_view name;
  std::string_view detail;

  // The timeline fills in the rest.
  uint32_t thread = 0;
  // The innermost work that this is part of.
  Index parent = kNone;
  // The first later event that is not part of this one.
  Index after = kNone;
};

struct Thread {
  std::string process_name;
  std::string name;
  int pid = 0;
  int tid = 0;
  // Its events are those from `first` up to `after`.
  Index first = 0;
  Index after = 0;
};

// All that happened in a run. The events of a thread lie together in the order of their starts, so
// each piece of work is followed by its parts.
class Timeline {
 public:
  Timeline() = default;
  // Events point into the timeline's own text, which a copy would not share.
  Timeline(Timeline&&) = default;
  Timeline& operator=(Timeline&&) = default;

  std::span<const Thread> threads() const { return threads_; }
  std::span<const Event> events() const { return events_; }
  std::span<const Event> events(const Thread& thread) const {
    return events().subspan(thread.first, thread.after - thread.first);
  }
  // Everything inside `work`, at any depth.
  std::span<const Event> PartsOf(const Event& work) const {
    return events().subspan(IndexOf(work) + 1, work.after - IndexOf(work) - 1);
  }
  Index IndexOf(const Event& event) const { return static_cast<Index>(&event - events_.data()); }
  const Thread& ThreadOf(const Event& event) const { return threads_[event.thread]; }
  const Event* ParentOf(const Event& event) const { return At(event.parent); }
  const Event* At(Index index) const { return index == kNone ? nullptr : &events_[index]; }

  // The marks of one kind, from all threads, in order of time.
  std::vector<const Event*> Marks(trace::MarkKind kind) const;

  base::TimePoint start() const { return start_; }
  base::TimePoint end() const { return end_; }
  // The start of the first navigation, from which the page's own clock counts.
  base::TimePoint PageOrigin() const;

  // What --replay needs, packed by analysis/recording.h. It may be empty.
  const std::string& recording() const { return recording_; }
  void set_recording(std::string recording) { recording_ = std::move(recording); }

 private:
  friend class TimelineBuilder;

  std::vector<Thread> threads_;
  std::vector<Event> events_;
  std::vector<Index> marks_;
  base::TimePoint start_;
  base::TimePoint end_;
  std::deque<std::string> texts_;
  std::string recording_;
};

// Makes a timeline, one thread after another.
class TimelineBuilder {
 public:
  void Reserve(size_t events) { timeline_.events_.reserve(events); }
  void StartThread(Thread thread);

  // Returns a copy of `text` that lives as long as the timeline. Equal texts share one.
  std::string_view Keep(std::string_view text);

  // Adds an event inside the innermost open work. If it is work, it is open until Close.
  void Add(Event event);
  void Close();
  size_t depth() const { return open_.size(); }
  Event& innermost() { return timeline_.events_[open_.back()]; }

  Timeline Finish() &&;

 private:
  void EndThread();

  Timeline timeline_;
  std::vector<Index> open_;
  absl::flat_hash_set<std::string_view> kept_;
};

// The records are not trusted: any sequence of them gives a timeline.
Timeline BuildTimeline(const proto::Trace& trace);

}  // namespace analysis
