#include "viewer/server/runner.h"

#include <thread>

#include "absl/cleanup/cleanup.h"

namespace viewer {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

// A run waits for its processes to start for some of its time, so two share a core.
constexpr int kRunsPerCore = 2;
// In real time. The second applies while others wait for a place.
constexpr Clock::duration kLongestRun = 5s;
constexpr Clock::duration kLongestRunInACrowd = 2s;
// In page time, for a program that gives no limit.
constexpr const char* kDefaultTimeLimit = "10s";
constexpr const char* kExploredRuns = "60";
constexpr int kLiveSessionsPerCore = 4;
constexpr Clock::duration kLongestLiveSession = 10min;
// A session that was just replaced takes a moment to end.
constexpr Clock::duration kWaitForLivePlace = 2s;

int Cores() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

}  // namespace

Runner::Runner(bool allow_network)
    : allow_network_(allow_network),
      places_(kRunsPerCore * Cores()),
      live_places_(kLiveSessionsPerCore * Cores()) {}

std::string Runner::Run(User& user, proto::Program program) {
  const Workspace workspace(std::move(program), allow_network_);
  const std::string& seed = workspace.program().seed();
  std::vector<std::string> options = workspace.RecordingOptions();
  options.insert(options.end(),
                 {"--steps", "--clock=virtual", "--seed=" + (seed.empty() ? "0" : seed)});
  const Ended ended = RunInTurn(user, workspace, "run", std::move(options), [](auto) {});
  return workspace.Recording(*ended.command, !ended.by_itself);
}

std::string Runner::Explore(User& user, proto::Program program) {
  const Workspace workspace(std::move(program), allow_network_);
  std::string json;
  const Ended ended =
      RunInTurn(user, workspace, "explore",
                {"--json", "--runs", kExploredRuns, "--jobs=1", "--time-limit=1500ms"},
                [&json](std::string_view part) { json += part; });
  if (json.empty()) throw FailureOf(*ended.command);
  return json;
}

std::string Runner::Live(User& user, proto::Program program,
                         absl::FunctionRef<bool(std::string_view)> send) {
  // The user acts in their place.
  program.clear_actions();
  const Workspace workspace(std::move(program), allow_network_);
  const uint64_t turn = user.TakeTurn();
  if (!live_places_.try_acquire_for(kWaitForLivePlace)) {
    throw Problem("too many live sessions are open; try again when one has ended");
  }
  const absl::Cleanup leave = [this] { live_places_.release(); };

  std::vector<std::string> options = workspace.RecordingOptions();
  options.emplace_back("--live");
  const std::shared_ptr<Command> command = workspace.Start("run", options);
  user.set_live(command);
  const Clock::time_point end = Clock::now() + kLongestLiveSession;
  bool is_heard = true;
  command->Follow([&](std::string_view news) { is_heard = is_heard && send(news); },
                  [&] { return is_heard && user.HasTurn(turn) && Clock::now() < end; });
  if (is_heard && user.HasTurn(turn)) workspace.AddSteps(kLongestRun);
  return workspace.Recording(*command, false);
}

Runner::Ended Runner::RunInTurn(User& user, const Workspace& workspace, const char* verb,
                                std::vector<std::string> options,
                                absl::FunctionRef<void(std::string_view)> take) {
  const proto::Program& program = workspace.program();
  options.push_back("--for=" +
                    (program.time_limit().empty() ? kDefaultTimeLimit : program.time_limit()));
  if (!program.actions().empty()) options.push_back("--actions=" + program.actions());

  const uint64_t turn = user.TakeTurn();
  ++waiting_;
  places_.acquire();
  --waiting_;
  const absl::Cleanup leave = [this] { places_.release(); };
  if (!user.HasTurn(turn)) throw Problem("a later run took this one's place");

  Ended ended = {workspace.Start(verb, options)};
  const Clock::time_point start = Clock::now();
  ended.by_itself = ended.command->Follow(take, [&] {
    return user.HasTurn(turn) &&
           Clock::now() - start < (waiting_ > 0 ? kLongestRunInACrowd : kLongestRun);
  });
  return ended;
}

}  // namespace viewer
