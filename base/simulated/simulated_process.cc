#include "base/simulated/simulated_process.h"

#include <algorithm>

#include "base/check.h"
#include "base/queued_runner.h"
#include "proto/settings.pb.h"

namespace base::simulated {
namespace {

// When a thread that has run out of work can start on more.
class Readiness {
 public:
  void RestFrom(TimePoint time, Duration wake_lateness) {
    busy_until_ = time;
    wake_lateness_ = wake_lateness;
  }

  // Only a thread that has had time to fall asleep is late.
  TimePoint StartOfWorkDueAt(TimePoint due) const {
    if (due == kNever) return kNever;
    return due > busy_until_ ? due + wake_lateness_ : busy_until_;
  }

 private:
  TimePoint busy_until_;
  Duration wake_lateness_ = {};
};

}  // namespace

class SimulatedProcess::Runner : public QueuedRunner {
 public:
  Runner(Activity& activity, VirtualClock& clock, std::unique_ptr<trace::Writer> writer)
      : QueuedRunner(activity), clock_(clock), thread_(std::move(writer), [this] { RunOne(); }) {
    clock.scheduler().AddTaskRunner(thread_);
  }

 private:
  TimePoint ArrivalTime() const override { return clock_.ReachTime(thread_); }

  void DidChangeNextTime() override {
    const std::lock_guard lock(mutex());
    Reschedule();
  }

  void RunOne() {
    std::unique_lock lock(mutex());
    if (NextTime() <= clock_.Now()) RunNext(lock);
    readiness_.RestFrom(clock_.Now(), clock_.WakeLateness());
    Reschedule();
  }

  void Reschedule() { clock_.scheduler().SetDue(thread_, readiness_.StartOfWorkDueAt(NextTime())); }

  VirtualClock& clock_;
  Scheduler::Thread thread_;
  Readiness readiness_;
};

class SimulatedProcess::LoopThread : public Waiter {
 public:
  LoopThread(VirtualClock& clock, std::unique_ptr<trace::Writer> writer, const std::string& name,
             absl::AnyInvocable<void(Waiter&)> body)
      : clock_(clock), thread_(std::move(writer)) {
    Closure run = [this, body = std::move(body)]() mutable { body(*this); };
    clock.scheduler().AddLoopThread(
        thread_, name, [&clock, run = std::move(run)]() mutable { clock.RunMetered(run); });
    clock.scheduler().SetDue(thread_, clock.ReachTime(thread_));
  }

  bool is_current() const { return clock_.scheduler().current() == &thread_; }

  void Wait(TimePoint deadline) override {
    waiting_ = true;
    readiness_.RestFrom(clock_.FinishWork(), clock_.WakeLateness());
    deadline_ = deadline;
    Reschedule();
    clock_.Block();
    waiting_ = false;
    if (wake_time_ <= clock_.Now()) wake_time_ = kNever;
  }

  void Wake() override {
    wake_time_ = std::min(wake_time_, clock_.ReachTime(thread_));
    if (waiting_) Reschedule();
  }

  void Sleep(Duration duration) {
    clock_.scheduler().SetDue(thread_, clock_.FinishWork() + duration);
    clock_.Block();
  }

 private:
  void Reschedule() {
    clock_.scheduler().SetDue(thread_,
                              readiness_.StartOfWorkDueAt(std::min(deadline_, wake_time_)));
  }

  VirtualClock& clock_;
  Scheduler::Thread thread_;
  bool waiting_ = false;
  Readiness readiness_;
  TimePoint deadline_ = kNever;
  TimePoint wake_time_ = kNever;
};

SimulatedProcess::SimulatedProcess(std::string name, int pid, const proto::RunOptions& options,
                                   VirtualClock& clock, std::span<std::byte> trace_memory)
    : name_(std::move(name)),
      pid_(pid),
      options_(options),
      clock_(clock),
      trace_memory_(trace_memory),
      ipc_runner_(&AddRunner(nullptr)) {}

SimulatedProcess::~SimulatedProcess() = default;

TaskRunner& SimulatedProcess::StartTaskRunner(const std::string& thread_name) {
  return AddRunner(MakeWriter(thread_name));
}

Waiter& SimulatedProcess::StartLoopThread(const std::string& thread_name,
                                          absl::AnyInvocable<void(Waiter&)> body) {
  return *loop_threads_.emplace_back(
      std::make_unique<LoopThread>(clock_, MakeWriter(thread_name), thread_name, std::move(body)));
}

void SimulatedProcess::Sleep(Duration duration) {
  const auto thread = std::ranges::find_if(loop_threads_, &LoopThread::is_current);
  Check(thread != loop_threads_.end(), "only a loop thread blocks");
  (*thread)->Sleep(duration);
}

void SimulatedProcess::Stop() {
  activity().WhenIdle(nullptr);
  for (const auto& runner : runners_) runner->Stop();
}

std::unique_ptr<trace::Writer> SimulatedProcess::MakeWriter(const std::string& thread_name) {
  const trace::ThreadIdentity identity = {name_, thread_name, pid_, pid_ + ++threads_};
  return std::make_unique<trace::Writer>(trace_memory_, 0, clock_, identity,
                                         options_.record_work());
}

TaskRunner& SimulatedProcess::AddRunner(std::unique_ptr<trace::Writer> writer) {
  return *runners_.emplace_back(std::make_unique<Runner>(activity(), clock_, std::move(writer)));
}

}  // namespace base::simulated
