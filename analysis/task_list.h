#pragma once

#include <string>
#include <vector>

#include "analysis/causes.h"
#include "analysis/timeline.h"

namespace analysis {

// The tasks of all event loops, numbered from 1 in the order in which they started.
class TaskList {
 public:
  TaskList(const Timeline& timeline, const Causes& causes);

  const std::vector<const Event*>& all() const { return all_; }

  // "task 7", or "microtask 2", as those are counted within their task.
  std::string Number(const Event& task) const;
  // "task 7 (click)".
  std::string Title(const Event& task) const;

  // The tasks that had the thread while `task` was ready to run.
  std::span<const Event* const> WaitedBehind(const Event& task) const;

  // A task that was queued on the same thread before `task` and yet ran after it, or null.
  const Event* Overtaken(const Event& task) const;

 private:
  struct Entry {
    size_t number = 0;
    const Event* overtaken = nullptr;
  };

  const Causes& causes_;
  std::vector<const Event*> all_;
  std::vector<std::vector<const Event*>> by_thread_;
  absl::flat_hash_map<const Event*, Entry> entries_;
};

}  // namespace analysis
