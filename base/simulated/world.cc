#include "base/simulated/world.h"

#include "base/simulated/simulated_channel.h"
#include "base/simulated/simulated_process.h"
#include "proto/trace.pb.h"

namespace base::simulated {
namespace {

// Made-up pids are 1000, 2000, ..., and a process's tids follow its pid.
constexpr int kPidStep = 1000;

// What a real launcher does on other threads is in nobody's trace, and so it is here.
class WithoutTrace {
 public:
  WithoutTrace() = default;
  WithoutTrace(const WithoutTrace&) = delete;
  WithoutTrace& operator=(const WithoutTrace&) = delete;
  ~WithoutTrace() { trace::Writer::Install(writer_); }

 private:
  trace::Writer* writer_ = trace::Writer::Install(nullptr);
};

}  // namespace

World::World(proto::RunOptions options, std::span<std::byte> trace_memory)
    : options_(std::move(options)),
      own_trace_memory_(trace_memory.empty() ? SharedMemory(trace::kBufferSize) : SharedMemory()),
      trace_memory_(trace_memory.empty() ? own_trace_memory_.bytes() : trace_memory),
      clock_(std::make_unique<VirtualClock>(options_)) {
  AddProcess("browser");
}

World::~World() {
  for (const auto& process : processes_) process->Stop();
  roles_.clear();
  for (const auto& process : processes_) process->DropChannels();
}

void World::SetRole(RoleKind kind, RoleFactory start_role) {
  role_factories_[kind] = std::move(start_role);
}

// A simulated process cannot end by itself, so there is no call for the handler.
ProcessId World::Launch(RoleKind kind, ExitHandler /*on_exit*/) {
  const WithoutTrace without_trace;
  const auto id = static_cast<ProcessId>(processes_.size());
  SimulatedProcess& process = AddProcess(RoleName(kind));
  if (const RoleFactory& start_role = role_factories_[kind]) roles_.push_back(start_role(process));
  return id;
}

void World::Connect(Method method, ProcessId client, ProcessId server) {
  const WithoutTrace without_trace;
  const uint32_t id = ++channels_;
  auto [client_end, server_end] =
      MakeChannel({{{processes_.at(client).get(), {method, id, server}},
                    {processes_.at(server).get(), {method, id, client}}}});
  process(client).GiveChannel(std::move(client_end));
  process(server).GiveChannel(std::move(server_end));
}

int World::Pid(ProcessId id) const { return processes_.at(id)->pid(); }

Process& World::process(ProcessId id) { return *processes_.at(id); }

Clock& World::clock() { return *clock_; }

void World::RunFor(Duration duration) {
  clock_->scheduler().Run({.limit = clock_->Now() + duration});
}

bool World::RunUntil(const std::function<bool()>& done) {
  clock_->scheduler().Run({.done = done});
  return done();
}

void World::RunUntilIdle() { clock_->scheduler().Run({}); }

void World::RunOrSleepUntil(std::function<bool()> done) {
  clock_->scheduler().Run({.done = std::move(done), .await_outside = true});
}

proto::Trace World::ReadTrace() const {
  proto::Trace trace;
  trace::ReadBuffer(trace_memory_, trace);
  return trace;
}

const MeterReport& World::meter_report() const { return clock_->meter_report(); }

SimulatedProcess& World::AddProcess(const char* name) {
  const int pid = kPidStep * static_cast<int>(processes_.size() + 1);
  return *processes_.emplace_back(
      std::make_unique<SimulatedProcess>(name, pid, options_, *clock_, trace_memory_));
}

}  // namespace base::simulated
