#pragma once

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "analysis/timeline.h"

namespace analysis {

// Joins work to whatever asked for it, across threads and processes.
class Causes {
 public:
  // The events that share one id. Each may be null.
  struct Links {
    const Event* schedule = nullptr;
    const Event* post = nullptr;
    const Event* enqueue = nullptr;
    const Event* drop = nullptr;
    const Event* work = nullptr;
  };

  explicit Causes(const Timeline& timeline);

  const Links& Of(const Event& event) const;

  // The posts that carried `work` to its thread, the first one first. They reach back to another
  // process, to a task of an event loop, or to a thread that acted by itself, as the timer thread
  // does. For a click: browser ui, compositor, event-trigger. Empty if no thread handed it over.
  std::vector<const Event*> Route(const Event& work) const;

  // From when the task could have run, had its thread been free and chosen it.
  base::TimePoint ReadyAt(const Event& task) const;

  // The task that `event` is part of, or null.
  const Event* TaskAround(const Event& event) const;

 private:
  const Event* PostThatLedTo(const Event& post) const;

  const Timeline& timeline_;
  absl::flat_hash_map<trace::Id, Links> links_;
};

}  // namespace analysis
