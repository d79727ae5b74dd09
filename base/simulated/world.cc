#include "base/simulated/world.h"

#include "base/simulated/simulated_channel.h"
#include "base/simulated/simulated_process.h"
#include "proto/trace.pb.h"

namespace base::simulated {
namespace {

// Made-up pids are 1000, 2000, ..., and a process's tids follow its pid.
constexpr int kPidStep = 1000;
// Enough to show what keeps a page going.
constexpr int kStepsOfAnEndlessPage = 500;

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
      own_trace_memory_(SharedMemory::Unshared(trace_memory.empty() ? trace::kBufferSize : 0)),
      trace_memory_(trace_memory.empty() ? own_trace_memory_.bytes() : trace_memory),
      clock_(std::make_unique<VirtualClock>(options_)) {
  AddProcess("browser");
}

World::~World() {
  for (const auto& process : processes_) process->End();
  RunUntilIdle();
  roles_.clear();
  for (const auto& process : processes_) process->DropChannels();
}

void World::SetRole(RoleKind kind, RoleFactory start_role) {
  role_factories_[kind] = std::move(start_role);
}

ProcessId World::Launch(RoleKind kind, ExitHandler on_exit) {
  const WithoutTrace without_trace;
  const auto id = static_cast<ProcessId>(processes_.size());
  exit_handlers_[id] = std::move(on_exit);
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

void World::Kill(ProcessId id) {
  const auto handler = exit_handlers_.extract(id);
  End(id);
  const WithoutTrace without_trace;
  if (handler && handler.mapped()) handler.mapped()("was ended by signal 9 (Killed)");
}

void World::Stop(ProcessId id) {
  if (processes_.at(id)->has_ended()) return;
  const WithoutTrace without_trace;
  processes_[id]->Freeze();
  DidStop(id, true);
}

void World::End(ProcessId id) {
  const WithoutTrace without_trace;
  exit_handlers_.erase(id);
  processes_.at(id)->End();
}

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

void World::At(TimePoint time, Closure action) {
  TaskRunner& runner = processes_.front()->ipc_runner();
  alarms_.emplace_back(runner.MakeAlarm(TaskRunner::kUnrecorded, std::move(action)))->Set(time);
}

void World::WhenEndless(Closure action) {
  const proto::Settings::Endless& limit = options_.settings().endless();
  auto look_closely = [this, action = std::move(action)]() mutable {
    for (const auto& process : processes_) process->StartRecordingWork();
    trace::Mark(trace::MarkKind::kEndless);
    clock_->AfterSteps(kStepsOfAnEndlessPage, {}, std::move(action));
  };
  clock_->AfterSteps(limit.steps(), clock_->Now() + Duration(limit.page_time()),
                     std::move(look_closely));
}

proto::Trace World::ReadTrace() const {
  proto::Trace trace;
  trace::ReadBuffer(trace_memory_, trace);
  return trace;
}

const std::vector<Place>& World::places() const { return clock_->jitter().places(); }

Stretches& World::stretches() { return clock_->stretches(); }

const MeterReport& World::meter_report() const { return clock_->meter_report(); }

SimulatedProcess& World::AddProcess(const char* name) {
  const int pid = kPidStep * static_cast<int>(processes_.size() + 1);
  return *processes_.emplace_back(std::make_unique<SimulatedProcess>(
      name, pid, options_, *clock_, trace_memory_, clock_->scheduler().now() + launch_time_));
}

}  // namespace base::simulated
