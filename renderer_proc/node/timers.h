#pragma once

#include <list>
#include <map>
#include <memory>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/node/handle.h"
#include "renderer_proc/threads/timer_thread.h"

namespace node {

class Timeout;

// Node's setTimeout and setInterval, and the timers phase.
//
// There is one list for each delay, so a list is in order by construction. The lists take turns by
// their first timers, and a list that is due runs all its due timers. A late loop may therefore run
// timers out of the order of their deadlines.
class Timers : public script::Object {
 public:
  explicit Timers(NodeScope& scope);

  bool keeps_loop_alive() const { return referenced_count_ > 0; }
  // kNever if there is no timer.
  base::TimePoint next_due() const { return deadlines_->earliest(); }
  void RunPhase();
  // The loop has slept, so the next timer starts from a fresh reading of the clock.
  void DidSleep() { loop_time_ = {}; }

  void Trace(script::Tracer& tracer) const override;

 private:
  friend class Timeout;
  using Delay = std::chrono::milliseconds;
  // When a list is next due, and a number to break ties.
  using Turn = std::pair<base::TimePoint, uint64_t>;
  struct List {
    std::list<Timeout*> timers;
    Turn turn;
    void Trace(script::Tracer& tracer) const;
  };

  Timeout& Set(bool repeats, const script::Value& callback,
               const std::optional<script::Value>& delay,
               const std::vector<script::Value>& arguments);
  Delay ToDelay(const script::Value& value);
  void Clear(const std::optional<script::Value>& timeout_or_id);
  void Close(Timeout& timeout);

  base::TimePoint LoopTime();
  void Insert(Timeout& timeout, base::TimePoint start);
  std::optional<loop::Task> Remove(Timeout& timeout);
  void Cancel(Timeout& timeout);
  void TakeTurnAt(List& list, Delay delay, base::TimePoint time);
  void Fire(Timeout& timeout);

  NodeScope& scope_;
  std::map<Delay, List> lists_;
  std::map<Turn, Delay> turns_;
  // The timer thread watches these, and wakes the loop.
  std::shared_ptr<loop::DelayedTasks> deadlines_;
  threads::TimerThread::Watch watch_;
  // Only those that script has turned into a number.
  absl::flat_hash_map<uint64_t, script::Weak<Timeout>> by_id_;
  base::TimePoint loop_time_;
  uint64_t last_number_ = 0;
  size_t referenced_count_ = 0;
};

}  // namespace node
