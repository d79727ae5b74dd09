#pragma once

#include <array>
#include <deque>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "renderer_proc/loop/task.h"

namespace loop {

// Chromium's levels, highest first. A continuation is what scheduler.yield() queues.
enum class Priority : uint8_t {
  kHighest,
  kVeryHigh,
  kHighContinuation,
  kHigh,
  kNormalContinuation,
  kNormal,
  kLowContinuation,
  kLow,
  kBestEffort,
};

// Every queue of one loop. Each is two first-in, first-out lines, as in Chromium: one of tasks
// that were queued at once, and one of tasks that waited for their time.
class TaskQueues {
 public:
  class Line {
   public:
    const std::string& name() const { return name_; }
    TaskSource source() const { return source_; }
    Priority priority() const { return priority_; }
    bool is_delayed() const { return is_delayed_; }
    bool empty() const { return entries_.empty(); }
    const Task& front() const { return entries_.front().task; }
    // Tasks are numbered as they join a line, so the lower is the older.
    uint64_t front_order() const { return entries_.front().order; }
    // Whether this one's turn comes before the other's, by priority and then age.
    bool Precedes(const Line& other) const {
      return std::pair(priority_, front_order()) < std::pair(other.priority_, other.front_order());
    }

   private:
    friend class TaskQueues;
    struct Entry {
      Task task;
      uint64_t order;
    };
    std::string name_;
    TaskSource source_ = {};
    Priority priority_ = {};
    bool is_delayed_ = false;
    std::deque<Entry> entries_;
  };

  struct ByTurn {
    bool operator()(const Line* a, const Line* b) const { return a->Precedes(*b); }
  };
  using Lines = std::set<Line*, ByTurn>;

  QueueId Add(TaskSource source, std::string name, Priority priority);
  // Its tasks, delayed ones too, must have run or been cancelled. The id may be given out again.
  void Release(QueueId queue) { released_.push_back(queue); }
  void SetPriority(QueueId queue, Priority priority);

  Line& LineOf(QueueId queue, bool delayed) {
    return (*queues_[static_cast<size_t>(queue)])[delayed];
  }
  // The lines that have tasks, the next to run first.
  const Lines& waiting(bool delayed) const { return waiting_[delayed]; }
  bool empty() const { return size_ == 0; }
  size_t size() const { return size_; }
  uint64_t next_order() const { return next_order_; }

  void Push(Line& line, Task task);
  Task Pop(Line& line);

 private:
  void Unlist(Line& line);
  void List(Line& line);

  std::vector<std::unique_ptr<std::array<Line, 2>>> queues_;
  std::vector<QueueId> released_;
  std::array<Lines, 2> waiting_;
  // Saves an allocation for each task.
  Lines::node_type spare_node_;
  uint64_t next_order_ = 0;
  size_t size_ = 0;
};

}  // namespace loop
