#include <ctime>

#include "absl/strings/str_format.h"
#include "base/check.h"
#include "base/exit_status.h"
#include "base/simulated/world.h"
#include "base/units.h"
#include "cli/simulation.h"
#include "proto/browser.pb.h"

namespace cli {
namespace {

using base::Duration;

constexpr std::chrono::seconds kWatchPeriod(1);
// However short hang.timeout is, our own work gets this long to move the virtual clock.
constexpr Duration kLeastPatience = std::chrono::seconds(5);
constexpr std::chrono::milliseconds kUnchargedWorthMention(500);

Duration ProcessorTime() { return std::chrono::microseconds(std::clock()); }
static_assert(CLOCKS_PER_SEC == std::micro::den);

// Tells the user where a seeded run was not what --seed promises.
void AddCaveats(const base::simulated::MeterReport& report, proto::RunOutcome& outcome) {
  if (report.measured_stretches > 0) {
    outcome.add_complaints(absl::StrFormat(
        "note: long computation was charged the time that it really took (%d %s), so this run "
        "may not repeat exactly",
        report.measured_stretches, report.measured_stretches == 1 ? "stretch" : "stretches"));
  }
  if (report.uncharged > kUnchargedWorthMention) {
    outcome.add_complaints(absl::StrFormat(
        "note: with --seed, about %.0f ms of computation took no page time; leave --seed out to "
        "measure it",
        base::ToMilliseconds(report.uncharged)));
  }
}

class SimulationHost : public base::Role, private browser::Shell {
 public:
  SimulationHost(base::Process& process, std::span<std::byte> trace_memory,
                 std::map<base::RoleKind, base::RoleFactory> roles)
      : process_(process),
        trace_memory_(trace_memory),
        roles_(std::move(roles)),
        control_(process.StartTaskRunner("control")) {
    process.OnChannel(
        base::Method::kSimulationControl, control_, [this](std::unique_ptr<base::Channel> channel) {
          channel_ = std::move(channel);
          channel_->Listen(
              {.on_message = [this](auto bytes) { Receive(bytes); }, .on_closed = [] {}});
        });
  }

 private:
  void Receive(const std::string& bytes) {
    proto::CommandToSimulation message;
    base::Check(message.ParseFromString(bytes), "the command sends whole messages");
    channel_->DidHandleMessage();
    if (message.has_interrupt()) {
      interrupted_ = true;
      return PassOnInterrupt();
    }
    process_.StartLoopThread("world", [this, plan = message.start()](base::Waiter&) { Run(plan); });
  }

  void PassOnInterrupt() {
    if (browser::Run* run = run_; run && interrupted_) run->Interrupt("it was interrupted");
  }

  // The world is never destroyed, since its threads never end. The command ends this process.
  void Run(const proto::RunPlan& plan) {
    base::simulated::World& world = world_.emplace(process_.options(), trace_memory_);
    for (const auto& [kind, start_role] : roles_) world.SetRole(kind, start_role);
    run_ = browser::StartRole(world.process(base::kBrowserProcess), world, plan, *this).release();
    PassOnInterrupt();
    Watch(world.clock().Now(), ProcessorTime());
    world.RunOrSleepUntil([this] { return outcome_.has_value(); });
    AddCaveats(world.meter_report(), *outcome_);
    SendOutcome(*outcome_);
  }

  // The hang watchdog lives in virtual time, so it cannot see work that stops that time, such as a
  // regular expression that backtracks without end. This watches from real time.
  void Watch(base::TimePoint seen, Duration processor_time_then) {
    control_.PostAt(process_.clock().Now() + kWatchPeriod, nullptr, [=, this] {
      const base::TimePoint now = world_->clock().Now();
      if (now != seen) return Watch(now, ProcessorTime());
      const Duration patience =
          std::max(kLeastPatience, Duration(process_.options().settings().hang().timeout()));
      if (ProcessorTime() - processor_time_then < patience) return Watch(seen, processor_time_then);
      proto::RunOutcome outcome;
      outcome.set_exit_status(static_cast<int>(base::ExitStatus::kCrashed));
      outcome.add_complaints("the page hung: one step kept the virtual clock still for " +
                             base::FormatDuration(patience) + " of real time");
      SendOutcome(outcome);
    });
  }

  void Print(const proto::ConsoleMessage& console) override {
    proto::SimulationToCommand message;
    *message.mutable_console() = console;
    Send(message);
  }

  void SaveFrame(const proto::FilmstripFrame& frame) override {
    proto::SimulationToCommand message;
    *message.mutable_filmstrip_frame() = frame;
    Send(message);
  }

  void SaveStorage(const proto::StoredData& changes) override {
    proto::SimulationToCommand message;
    *message.mutable_save_storage() = changes;
    Send(message);
  }

  void Finish(const proto::RunOutcome& outcome) override { outcome_ = outcome; }

  void SendOutcome(const proto::RunOutcome& outcome) {
    proto::SimulationToCommand message;
    *message.mutable_outcome() = outcome;
    Send(message);
  }

  void Send(const proto::SimulationToCommand& message) {
    channel_->WaitForRoom();
    channel_->Send(message.SerializeAsString());
  }

  base::Process& process_;
  std::span<std::byte> trace_memory_;
  std::map<base::RoleKind, base::RoleFactory> roles_;
  base::TaskRunner& control_;
  std::unique_ptr<base::Channel> channel_;
  std::optional<base::simulated::World> world_;
  std::atomic<browser::Run*> run_ = nullptr;
  std::atomic<bool> interrupted_ = false;
  std::optional<proto::RunOutcome> outcome_;
};

}  // namespace

std::unique_ptr<base::Role> HostSimulation(base::Process& process,
                                           std::span<std::byte> trace_memory,
                                           std::map<base::RoleKind, base::RoleFactory> roles) {
  return std::make_unique<SimulationHost>(process, trace_memory, std::move(roles));
}

}  // namespace cli
