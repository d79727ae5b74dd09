#include <ctime>

#include "base/check.h"
#include "base/exit_status.h"
#include "base/real/sandbox.h"
#include "base/units.h"
#include "cli/explore_host.h"
#include "cli/relayed_transfers.h"
#include "cli/simulation.h"
#include "network_proc/network_role.h"
#include "proto/browser.pb.h"

namespace cli {
namespace {

using base::Duration;

constexpr std::chrono::seconds kWatchPeriod(1);
// However short hang.timeout is, our own work gets this long to move the virtual clock.
constexpr Duration kLeastPatience = std::chrono::seconds(5);
// An interrupt is an event of the world, so it waits for the virtual clock too, but only this long.
constexpr Duration kPatienceOnceInterrupted = std::chrono::milliseconds(200);

Duration ProcessorTime() { return std::chrono::microseconds(std::clock()); }
static_assert(CLOCKS_PER_SEC == std::micro::den);

// What the simulated network and browser roles have to read, beside the fonts.
void AddRoots(const proto::RunPlan& plan, std::vector<std::string>& roots) {
  for (const auto& site : plan.local_pages().sites()) roots.push_back(site.root());
  for (const auto& route : plan.local_pages().routes().routes()) {
    if (!route.file().empty()) roots.push_back(route.file());
  }
  if (!plan.file_root().empty()) roots.push_back(plan.file_root());
}

class SimulationHost : public base::Role, private browser::Shell {
 public:
  SimulationHost(base::Process& process, std::span<std::byte> trace_memory,
                 std::map<base::RoleKind, base::RoleFactory> roles,
                 std::vector<std::string> font_files)
      : process_(process),
        trace_memory_(trace_memory),
        roles_(std::move(roles)),
        readable_(std::move(font_files)),
        control_(process.StartTaskRunner("control")) {
    roles_[base::RoleKind::kNetwork] = [this](base::Process& simulated) {
      return network::StartRole(simulated, transfers_);
    };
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
    if (message.has_transfer_events()) {
      return transfers_.DidAnswer(std::move(*message.mutable_transfer_events()));
    }
    if (message.has_interrupt()) {
      interrupted_ = true;
      EndIfStuck(ReadProgress(), ProcessorTime());
      return PassOnInterrupt();
    }
    if (message.has_explore_seed()) {
      return world_thread_.Post(nullptr, [this, seed = message.explore_seed()] { Explore(seed); });
    }
    AddRoots(message.has_start() ? message.start() : message.start_exploring(), readable_);
    base::real::EnterSandbox(readable_);
    Watch({}, ProcessorTime());
    if (message.has_start_exploring()) {
      explore_host_.emplace(process_.options(), message.start_exploring(), roles_);
    } else {
      world_thread_.Post(nullptr, [this, plan = message.start()] { Run(plan); });
    }
  }

  void PassOnInterrupt() {
    if (browser::Run* run = run_; run && interrupted_) run->Interrupt("it was interrupted");
  }

  // The world is not destroyed: the command ends this process, which is quicker.
  void Run(const proto::RunPlan& plan) {
    browser::Shell& shell = *this;
    SimulatedRun& run = *new SimulatedRun(process_.options(), plan, roles_, trace_memory_, shell);
    SetWatched(&run.world());
    run_ = &run.browser();
    PassOnInterrupt();
    run.world().RunOrSleepUntil([this] { return outcome_.has_value(); });
    run.AddCaveats(*outcome_);
    SendOutcome(*outcome_);
  }

  void Explore(uint64_t seed) {
    const std::unique_ptr<SimulatedRun> run = explore_host_->Start(seed);
    SetWatched(&run->world());
    proto::SimulationToCommand message;
    *message.mutable_explored() = explore_host_->RunToEnd(*run);
    Send(message);
    SetWatched(nullptr);
  }

  void SetWatched(base::simulated::World* world) {
    const std::lock_guard lock(watched_mutex_);
    watched_ = world;
    if (world) ++worlds_;
  }

  // Which world it is, and its time.
  using Progress = std::pair<uint64_t, base::TimePoint>;
  Progress ReadProgress() {
    const std::lock_guard lock(watched_mutex_);
    return {worlds_, watched_ ? watched_->clock().Now() : base::kNever};
  }

  // The hang watchdog lives in virtual time, so it cannot see work that stops that time, such as a
  // regular expression that backtracks without end. This watches from real time.
  void Watch(Progress seen, Duration processor_time_then) {
    control_.PostAt(process_.clock().Now() + kWatchPeriod, nullptr, [=, this] {
      const Progress now = ReadProgress();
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

  void EndIfStuck(Progress seen, Duration processor_time_then) {
    control_.PostAt(process_.clock().Now() + kPatienceOnceInterrupted / 2, nullptr, [=, this] {
      const Progress now = ReadProgress();
      if (now != seen) return EndIfStuck(now, ProcessorTime());
      if (ProcessorTime() - processor_time_then > kPatienceOnceInterrupted) return SendOutcome({});
      EndIfStuck(seen, processor_time_then);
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
  std::vector<std::string> readable_;
  RelayedTransfers transfers_{[this](proto::TransferCommand command) {
    proto::SimulationToCommand message;
    *message.mutable_transfer() = std::move(command);
    Send(message);
  }};
  base::TaskRunner& control_;
  std::unique_ptr<base::Channel> channel_;
  base::TaskRunner& world_thread_ = process_.StartTaskRunner("world");
  std::optional<ExploreHost> explore_host_;
  std::mutex watched_mutex_;
  base::simulated::World* watched_ = nullptr;
  uint64_t worlds_ = 0;
  std::atomic<browser::Run*> run_ = nullptr;
  std::atomic<bool> interrupted_ = false;
  std::optional<proto::RunOutcome> outcome_;
};

}  // namespace

std::unique_ptr<base::Role> HostSimulation(base::Process& process,
                                           std::span<std::byte> trace_memory,
                                           std::map<base::RoleKind, base::RoleFactory> roles,
                                           std::vector<std::string> font_files) {
  return std::make_unique<SimulationHost>(process, trace_memory, std::move(roles),
                                          std::move(font_files));
}

}  // namespace cli
