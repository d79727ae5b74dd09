#pragma once

#include "base/clock.h"
#include "base/simulated/jitter.h"
#include "base/simulated/meter.h"
#include "base/simulated/scheduler.h"
#include "base/simulated/ticker.h"

namespace proto {
class RunOptions;
}

namespace base::simulated {

// The clock that all simulated processes share, and the delays of the cost model.
class VirtualClock : public Clock {
 public:
  explicit VirtualClock(const proto::RunOptions& options);

  TimePoint Now() const override { return scheduler_.now(); }
  Duration SinceUnixEpoch() const override { return Now().time_since_epoch() + epoch_offset_; }
  void Spend(Duration cost) override;
  void SetPollRequester(std::function<void()> request) override;
  void Poll() override;

  Scheduler& scheduler() { return scheduler_; }
  const MeterReport& meter_report() const { return meter_report_; }

  // When something that the current thread does now is seen by `thread`.
  TimePoint ReachTime(const Scheduler::Thread& thread) const;
  // How much later than that a sleeping thread wakes.
  Duration WakeLateness() { return jitter_.Lateness(thread_hop_); }
  // When a message that is sent now reaches the other process.
  TimePoint MessageArrivalTime();

  // Runs the body of the calling loop thread, and charges it for its work.
  void RunMetered(Closure& body);
  // The calling loop thread is about to wait. Returns when the work that it has done is over.
  TimePoint FinishWork();
  // Stops the calling loop thread until the scheduler finds it due.
  void Block();

 private:
  void Advance(Duration work);

  bool seeded_;
  Duration thread_hop_;
  Duration message_;
  Jitter jitter_;
  Scheduler scheduler_;
  Duration epoch_offset_;
  MeterReport meter_report_;
  Ticker ticker_;
};

}  // namespace base::simulated
