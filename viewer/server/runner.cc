#include "viewer/server/runner.h"

#include <algorithm>
#include <functional>
#include <thread>

#include "absl/cleanup/cleanup.h"

namespace viewer {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

// A run waits for its processes to start for some of its time, so two share a core.
constexpr int kRunsPerCore = 2;
// In real time. The second applies while others wait for a place.
constexpr Clock::duration kLongestRun = 2500ms;
constexpr Clock::duration kLongestRunInACrowd = 1500ms;
// In page time, for a program that gives no limit.
constexpr const char* kDefaultTimeLimit = "10s";
constexpr const char* kExploredRuns = "60";
constexpr int kLiveSessionsPerCore = 4;
constexpr Clock::duration kLongestLiveSession = 10min;
// What is replayed is known to end.
constexpr Clock::duration kLongestReplay = 6s;
// A session that was just replaced takes a moment to end.
constexpr Clock::duration kWaitForLivePlace = 2s;

int Cores() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

struct Ended {
  std::shared_ptr<Command> command;
  bool by_itself = false;
};

}  // namespace

// One of the places, held for a user.
class Runner::Turn {
 public:
  Turn(Runner& runner, User& user) : runner_(runner), user_(user), number_(user.TakeTurn()) {
    ++runner_.waiting_;
    runner_.places_.acquire();
    --runner_.waiting_;
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { runner_.places_.release(); }

  // Says whether a command that starts now may go on.
  std::function<bool()> Limit(Clock::duration when_alone) const {
    return [this, when_alone, start = Clock::now()] {
      return user_.HasTurn(number_) &&
             Clock::now() - start < (runner_.waiting_ > 0 ? kLongestRunInACrowd : when_alone);
    };
  }

  Ended Run(const Workspace& workspace, const char* verb, std::vector<std::string> options,
            absl::FunctionRef<void(std::string_view)> take) const {
    if (!user_.HasTurn(number_)) throw Problem("a later run took this one's place");
    const proto::Program& program = workspace.program();
    options.push_back("--for=" +
                      (program.time_limit().empty() ? kDefaultTimeLimit : program.time_limit()));
    if (!program.actions().empty()) options.push_back("--actions=" + program.actions());
    Ended ended = {workspace.Start(verb, options)};
    ended.by_itself = ended.command->Follow(take, Limit(kLongestRun));
    return ended;
  }

 private:
  Runner& runner_;
  User& user_;
  const uint64_t number_;
};

Runner::Runner(bool allow_network)
    : allow_network_(allow_network),
      places_(kRunsPerCore * Cores()),
      live_places_(kLiveSessionsPerCore * Cores()) {}

// Recording steps slows a script so much that the simulation must let its computation take no
// time. That is right for most programs. One that computes for long is run as it is, and replayed.
std::string Runner::Run(User& user, proto::Program program) {
  const Workspace stepped(program, allow_network_);
  const Turn turn(*this, user);
  const auto record = [&turn](const Workspace& workspace, std::vector<std::string> options) {
    const std::string& seed = workspace.program().seed();
    options.insert(options.end(), {"--clock=virtual", "--seed=" + (seed.empty() ? "0" : seed)});
    std::ranges::copy(workspace.RecordingOptions(), std::back_inserter(options));
    return turn.Run(workspace, "run", std::move(options), [](auto) {});
  };
  const Ended first = record(stepped, {"--steps"});
  if (!first.by_itself || first.command->Says("note: while steps are recorded")) {
    const Workspace plain(std::move(program), allow_network_);
    const Ended second = record(plain, {});
    if (second.by_itself && (!first.by_itself || second.command->Says("note: long computation"))) {
      plain.AddSteps(turn.Limit(kLongestReplay));
      return plain.Recording(*second.command, false);
    }
  }
  return stepped.Recording(*first.command, !first.by_itself);
}

std::string Runner::Explore(User& user, proto::Program program) {
  const Workspace workspace(std::move(program), allow_network_);
  std::string json;
  const Ended ended = Turn(*this, user)
                          .Run(workspace, "explore",
                               {"--json", "--runs", kExploredRuns, "--jobs=1", "--time-limit=1s"},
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
  if (is_heard && user.HasTurn(turn)) {
    const Clock::time_point end_of_replay = Clock::now() + kLongestReplay;
    workspace.AddSteps([end_of_replay] { return Clock::now() < end_of_replay; });
  }
  return workspace.Recording(*command, false);
}

}  // namespace viewer
