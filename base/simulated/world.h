#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "base/launcher.h"
#include "base/process.h"
#include "base/shared_memory.h"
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
  // Loop threads that have not ended stay blocked for good.
  ~World() override;

  // What Launch starts. A kind without a role is an empty process, whose part a test can play.
  void SetRole(RoleKind kind, RoleFactory start_role);

  ProcessId Launch(RoleKind kind, ExitHandler on_exit) override;
  void Connect(Method method, ProcessId client, ProcessId server) override;
  int Pid(ProcessId id) const override;

  Process& process(ProcessId id);
  Clock& clock();

  void RunFor(Duration duration);
  // Returns false if everything came to rest first.
  bool RunUntil(const std::function<bool()>& done);
  // Runs until no work is posted, no alarm is set and no thread waits for a deadline.
  void RunUntilIdle();
  // Like RunUntil, but a world at rest sleeps until something is posted from outside.
  void RunOrSleepUntil(std::function<bool()> done);

  proto::Trace ReadTrace() const;
  const MeterReport& meter_report() const;

 private:
  SimulatedProcess& AddProcess(const char* name);

  proto::RunOptions options_;
  SharedMemory own_trace_memory_;
  std::span<std::byte> trace_memory_;
  std::unique_ptr<VirtualClock> clock_;
  std::map<RoleKind, RoleFactory> role_factories_;
  std::vector<std::unique_ptr<SimulatedProcess>> processes_;
  std::vector<std::unique_ptr<Role>> roles_;
  uint32_t channels_ = 0;
};

}  // namespace base::simulated
