#pragma once

#include "base/clock.h"
#include "base/simulated/jitter.h"
#include "base/simulated/meter.h"
#include "base/simulated/scheduler.h"

namespace proto {
class RunOptions;
}

namespace base::simulated {

// The clock that all simulated processes share, and the delays of the cost model.
class VirtualClock : public Clock {
 public:
  explicit VirtualClock(const proto::RunOptions& options);

  TimePoint Now() const override;
  Duration SinceUnixEpoch() const override;
  void Spend(Duration cost) override;
  void DidRunTask() override;
  Duration DrawRequestDelay() override;
  void SetPollRequester(std::function<void()> request) override;
  void Poll() override;

  Scheduler& scheduler() { return scheduler_; }
  const Jitter& jitter() const { return jitter_; }
  Stretches& stretches() { return stretches_; }
  const MeterReport& meter_report() const { return meter_report_; }

  // When something that the current thread does now is seen by `thread`.
  TimePoint ReachTime(const Scheduler::Thread& thread) const;
  // How much later than that a sleeping thread wakes.
  Duration WakeLateness() { return jitter_.Lateness(thread_hop_); }
  // When a message that is sent now reaches the other process.
  TimePoint MessageArrivalTime(size_t bytes);

  // Runs the body of the calling loop thread, and charges it for its work.
  void RunMetered(int tid, Closure& body);
  // The calling loop thread is about to wait. Returns when the work that it has done is over.
  TimePoint FinishWork();
  // Stops the calling loop thread until the scheduler finds it due.
  void Block();
  // Holds it up, if the seed says so.
  void Stall();

  // Calls `action` once, when the run has taken that many steps and that time has come.
  void AfterSteps(int64_t steps, TimePoint not_before, Closure action);
  // A task or a task runner's closure is over.
  void CountStep();

 private:
  bool on_loop_thread() const;
  void ThrowIfEnding() const;
  void Advance(Duration work);

  const proto::RunOptions& options_;
  Duration thread_hop_;
  Jitter jitter_;
  // Reading a replay's clock moves it to the recorded time.
  mutable Scheduler scheduler_;
  Duration epoch_offset_;
  Stretches stretches_;
  MeterReport meter_report_;

  int64_t steps_left_ = 0;
  TimePoint step_action_time_ = kNever;
  Closure step_action_;
};

}  // namespace base::simulated
