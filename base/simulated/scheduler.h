#pragma once

#include <semaphore.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "base/closure.h"
#include "base/time.h"
#include "base/trace_buffer.h"

namespace base::simulated {

// Runs the simulated threads one at a time, in order of virtual time.
//
// A thread that may block has an OS thread under it, and runs only while it holds the baton. A task
// runner needs none: whoever holds the baton runs its closures on the way to their own next turn.
class Scheduler {
 public:
  class Thread {
   public:
    // For a task runner, `run_one` runs its next closure. A thread that may block has none.
    Thread(std::unique_ptr<trace::Writer> writer, double slowdown, Closure run_one = nullptr);

    trace::Writer* writer() const { return writer_.get(); }
    // How many times slower than this machine it works.
    double slowdown() const { return slowdown_; }
    // Its process is over. It runs only to unwind, outside time and the trace.
    bool is_ending() const { return ending_; }

   private:
    friend class Scheduler;
    std::unique_ptr<trace::Writer> writer_;
    double slowdown_;
    Closure run_one_;
    bool ending_ = false;
    bool ended_ = false;
    TimePoint due_ = kNever;
    // Stopped in the middle of its work, as opposed to waiting.
    bool busy_ = false;
    // Work that it would have done by now, had it not been kept waiting for the baton.
    Duration credit_ = {};
    // Shared with the OS thread, which may outlive the world.
    std::shared_ptr<sem_t> baton_;
  };

  // The calling thread holds the baton first, and gets it back when Run returns.
  explicit Scheduler(TimePoint start) : now_(start) {}

  // A task runner that spends time cannot be stopped half-way, so it gets ahead of the others.
  TimePoint now() const { return now_.load() + runner_ahead_.load(); }
  // Null on an OS thread that is no part of the world.
  const Thread* current() const;
  bool in_task_runner() const { return current_ != holder_; }

  // `thread` must outlive every Run.
  void AddTaskRunner(Thread& thread);
  void AddLoopThread(Thread& thread, const std::string& name, Closure body);

  // The thread gets no more turns, wherever it is.
  void Freeze(Thread& thread);
  // Gives a loop thread, frozen or not, its last turn.
  void End(Thread& thread);

  // Sets when a thread next runs. May be called from any OS thread.
  void SetDue(Thread& thread, TimePoint due);

  // Lets `work` pass on the current thread. Returns whether others had a turn meanwhile.
  bool Advance(Duration work);

  // Moves the clock on at once. What was due meanwhile runs late.
  void SkipTo(TimePoint time) { now_ = std::max(now_.load(), time); }

  // Stops the current loop thread until it is due.
  void Block();

  // Runs the world until `done`, or until `limit`. When no thread is due any more, it returns, or
  // with `await_outside` sleeps until an OS thread outside the world posts something.
  struct Goal {
    std::function<bool()> done;
    TimePoint limit = kNever;
    bool await_outside = false;
  };
  void Run(Goal goal);

 private:
  // Passing the baton is slow, so two busy threads take turns of at least this.
  static constexpr Duration kQuantum = 100us;

  TimePoint TurnOf(const Thread& thread) const;
  Thread* FindNext() const;
  Thread& RunUntilBatonIsNeeded();
  void RunClosure(Thread& runner);
  void TakeTurns();
  void HandBatonTo(Thread& next);

  std::atomic<TimePoint> now_;
  std::atomic<Duration> runner_ahead_ = {};
  // No other thread's turn comes before this.
  std::atomic<TimePoint> next_turn_ = kNever;
  TimePoint quantum_end_;

  Thread root_{nullptr, 1};
  Thread* holder_ = &root_;
  Thread* current_ = &root_;
  std::atomic<pthread_t> holder_os_thread_ = pthread_self();
  Goal goal_;

  // Guards threads_ and each one's due_ against OS threads outside the world.
  std::mutex mutex_;
  std::condition_variable posted_from_outside_;
  std::vector<Thread*> threads_;
};

}  // namespace base::simulated
