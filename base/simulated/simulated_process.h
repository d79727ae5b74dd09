#pragma once

#include <span>

#include "base/process.h"
#include "base/simulated/virtual_clock.h"

namespace base::simulated {

// A process that is only an object: its threads are the scheduler's.
class SimulatedProcess : public Process {
 public:
  SimulatedProcess(std::string name, int pid, const proto::RunOptions& options, VirtualClock& clock,
                   std::span<std::byte> trace_memory, TimePoint up_at);
  ~SimulatedProcess() override;

  VirtualClock& clock() override { return clock_; }
  const proto::RunOptions& options() const override { return options_; }
  TaskRunner& StartTaskRunner(const std::string& thread_name) override;
  Waiter& StartLoopThread(const std::string& thread_name,
                          absl::AnyInvocable<void(Waiter&)> body) override;

  int pid() const { return pid_; }
  // The transport's thread, on which messages arrive.
  TaskRunner& ipc_runner() { return *ipc_runner_; }

  // Blocks the calling loop thread, whichever it is.
  void Sleep(Duration duration);

  // Has `close` called when the process ends, or at once if it has.
  void WhenEnded(Closure close);
  bool has_ended() const { return has_ended_; }

  // None of its threads gets another turn.
  void Freeze();
  // Closes its channels and drops its work. Its loop threads unwind when the world next runs.
  void End();

  void StartRecordingWork();

 private:
  class Runner;
  class LoopThread;
  std::unique_ptr<trace::Writer> MakeWriter(const std::string& thread_name);
  TaskRunner& AddRunner(std::unique_ptr<trace::Writer> writer);

  std::string name_;
  int pid_;
  int threads_ = 0;
  double slowdown_;
  // Its threads start no sooner.
  TimePoint up_at_;
  const proto::RunOptions& options_;
  VirtualClock& clock_;
  std::span<std::byte> trace_memory_;
  std::vector<std::unique_ptr<Runner>> runners_;
  std::vector<std::unique_ptr<LoopThread>> loop_threads_;
  std::vector<Closure> closers_;
  bool has_ended_ = false;
  TaskRunner* ipc_runner_;
};

}  // namespace base::simulated
