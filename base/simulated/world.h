#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "base/launcher.h"
#include "base/process.h"
#include "base/shared_memory.h"
#include "base/simulated/jitter.h"
#include "base/simulated/meter.h"
#include "proto/settings.pb.h"

namespace proto {
class Trace;
}

namespace base::simulated {

class SimulatedProcess;
class VirtualClock;

// All the processes of a run, as objects in this one, on a virtual clock. It starts with the
// browser process. Nothing happens until the thread that made it calls one of the Run functions.
//
// An OS thread outside the world may post to a TaskRunner, and must touch nothing else.
class World : public Launcher {
 public:
  // Without `trace_memory`, the world has its own.
  explicit World(proto::RunOptions options, std::span<std::byte> trace_memory = {});
  // Ends every process. Call it on the thread that made the world.
  ~World() override;

  // What Launch starts. A kind without a role is an empty process, whose part a test can play.
  void SetRole(RoleKind kind, RoleFactory start_role);

  // How long a process takes from Launch until its threads run. At first, no time.
  void set_launch_time(Duration time) { launch_time_ = time; }

  // Has the browser's role live as long as the others.
  void Adopt(std::unique_ptr<Role> role) { roles_.push_back(std::move(role)); }

  ProcessId Launch(RoleKind kind, ExitHandler on_exit) override;
  void Connect(Method method, ProcessId client, ProcessId server) override;
  int Pid(ProcessId id) const override;
  void Kill(ProcessId id) override;
  void Stop(ProcessId id) override;
  void End(ProcessId id) override;

  Process& process(ProcessId id);
  Clock& clock();

  void RunFor(Duration duration);
  // Returns false if everything came to rest first.
  bool RunUntil(const std::function<bool()>& done);
  // Runs until no work is posted, no alarm is set and no thread waits for a deadline.
  void RunUntilIdle();
  // Like RunUntil, but a world at rest sleeps until something is posted from outside.
  void RunOrSleepUntil(std::function<bool()> done);

  // Calls `action` at that time, outside the trace.
  void At(TimePoint time, Closure action);
  // Calls `action` if the run passes the endless.* settings, once what the page does next is in
  // the trace.
  void WhenEndless(Closure action);

  proto::Trace ReadTrace() const;
  const std::vector<Place>& places() const;
  // Before the run, those that an earlier one measured. After it, all.
  Stretches& stretches();
  const MeterReport& meter_report() const;

 private:
  SimulatedProcess& AddProcess(const char* name);

  proto::RunOptions options_;
  SharedMemory own_trace_memory_;
  std::span<std::byte> trace_memory_;
  std::unique_ptr<VirtualClock> clock_;
  std::map<RoleKind, RoleFactory> role_factories_;
  std::vector<std::unique_ptr<SimulatedProcess>> processes_;
  std::map<ProcessId, ExitHandler> exit_handlers_;
  std::vector<std::unique_ptr<Role>> roles_;
  std::vector<std::unique_ptr<Alarm>> alarms_;
  Duration launch_time_ = {};
  uint32_t channels_ = 0;
};

}  // namespace base::simulated
