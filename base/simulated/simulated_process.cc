#include "base/simulated/simulated_process.h"

#include <algorithm>

#include "base/check.h"
#include "base/costs.h"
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
  Runner(SimulatedProcess& process, std::unique_ptr<trace::Writer> writer)
      : QueuedRunner(process.activity()),
        clock_(process.clock_),
        thread_(std::move(writer), process.slowdown_, [this] { RunOne(); }) {
    readiness_.RestFrom(process.up_at_, {});
    clock_.scheduler().AddTaskRunner(thread_);
  }

  Scheduler::Thread& thread() { return thread_; }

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
    lock.unlock();
    if (thread_.writer()) clock_.CountStep();
  }

  void Reschedule() { clock_.scheduler().SetDue(thread_, readiness_.StartOfWorkDueAt(NextTime())); }

  VirtualClock& clock_;
  Scheduler::Thread thread_;
  Readiness readiness_;
};

class SimulatedProcess::LoopThread : public Waiter {
 public:
  LoopThread(SimulatedProcess& process, const std::string& name,
             absl::AnyInvocable<void(Waiter&)> body)
      : clock_(process.clock_), thread_(process.MakeWriter(name), process.slowdown_) {
    Closure run = [this, body = std::move(body)]() mutable { body(*this); };
    clock_.scheduler().AddLoopThread(
        thread_, name,
        [this, tid = process.pid_ + process.threads_, run = std::move(run)]() mutable {
          clock_.RunMetered(tid, run);
        });
    clock_.scheduler().SetDue(thread_, std::max(process.up_at_, clock_.ReachTime(thread_)));
  }

  Scheduler::Thread& thread() { return thread_; }
  bool is_current() const { return clock_.scheduler().current() == &thread_; }

  void Wait(TimePoint deadline) override {
    const TimePoint finished = clock_.FinishWork();
    readiness_.RestFrom(finished, clock_.WakeLateness());
    waiting_ = true;
    deadline_ = deadline;
    Reschedule();
    clock_.Block();
    waiting_ = false;
    clock_.Stall();
    if (wake_time_ <= clock_.scheduler().now()) wake_time_ = kNever;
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
                                   VirtualClock& clock, std::span<std::byte> trace_memory,
                                   TimePoint up_at)
    : name_(std::move(name)),
      pid_(pid),
      slowdown_(SlowdownOf(options.settings(), name_)),
      up_at_(up_at),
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
  LoopThread& thread = *loop_threads_.emplace_back(
      std::make_unique<LoopThread>(*this, thread_name, std::move(body)));
  if (has_ended_) clock_.scheduler().End(thread.thread());
  return thread;
}

void SimulatedProcess::Sleep(Duration duration) {
  const auto thread = std::ranges::find_if(loop_threads_, &LoopThread::is_current);
  Check(thread != loop_threads_.end(), "only a loop thread blocks");
  (*thread)->Sleep(duration);
}

void SimulatedProcess::WhenEnded(Closure close) {
  if (has_ended_) return close();
  closers_.push_back(std::move(close));
}

void SimulatedProcess::Freeze() {
  if (has_ended_) return;
  for (const auto& runner : runners_) clock_.scheduler().Freeze(runner->thread());
  for (const auto& loop : loop_threads_) clock_.scheduler().Freeze(loop->thread());
}

void SimulatedProcess::End() {
  Freeze();
  has_ended_ = true;
  for (Closure& close : std::exchange(closers_, {})) close();
  activity().WhenIdle(nullptr);
  for (const auto& runner : runners_) runner->Stop();
  for (const auto& loop : loop_threads_) clock_.scheduler().End(loop->thread());
}

void SimulatedProcess::StartRecordingWork() {
  const auto start = [](const auto& threads) {
    for (const auto& thread : threads) {
      if (trace::Writer* writer = thread->thread().writer()) writer->StartRecordingWork();
    }
  };
  start(runners_);
  start(loop_threads_);
}

std::unique_ptr<trace::Writer> SimulatedProcess::MakeWriter(const std::string& thread_name) {
  if (has_ended_) return nullptr;
  const trace::ThreadIdentity identity = {name_, thread_name, pid_, pid_ + ++threads_};
  const auto limit = static_cast<size_t>(options_.settings().trace().limit());
  return std::make_unique<trace::Writer>(trace_memory_.first(std::min(trace_memory_.size(), limit)),
                                         0, clock_, identity, options_.record_work());
}

TaskRunner& SimulatedProcess::AddRunner(std::unique_ptr<trace::Writer> writer) {
  Runner& runner = *runners_.emplace_back(std::make_unique<Runner>(*this, std::move(writer)));
  if (has_ended_) runner.Stop();
  return runner;
}

}  // namespace base::simulated
