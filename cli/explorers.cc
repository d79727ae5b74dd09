#include "cli/explorers.h"

#include "base/exit_status.h"

namespace cli {
namespace {

constexpr std::chrono::milliseconds kLookUpPeriod(100);
// So that a child need not wait for its next seed.
constexpr size_t kSeedsAhead = 3;

}  // namespace

Explorers::Explorers(base::Process& process, base::Launcher& launcher, const proto::RunPlan& plan,
                     size_t count)
    : launcher_(launcher), count_(count) {
  proto::CommandToSimulation start;
  *start.mutable_start_exploring() = plan;
  start_message_ = start.SerializeAsString();
  const auto adopt = [this](std::unique_ptr<base::Channel> channel) {
    const base::ProcessId id = channel->info().peer;
    const auto child = children_.find(id);
    if (child == children_.end()) return;
    channel->Send(start_message_);
    // The channel closes only when the child dies, and the launcher tells why.
    channel->Listen({.on_message =
                         [this, id](std::string bytes) {
                           Post([this, id, bytes = std::move(bytes)] { Handle(id, bytes); });
                         },
                     .on_closed = [] {}});
    child->second.channel = std::move(channel);
  };
  process.OnChannel(
      base::Method::kSimulationControl, process.StartTaskRunner("channels"),
      [this, adopt](std::unique_ptr<base::Channel> channel) {
        Post([adopt, opened = std::move(channel)]() mutable { adopt(std::move(opened)); });
      });
}

std::vector<proto::ExploredRun> Explorers::Run(const std::vector<uint64_t>& seeds,
                                               const std::function<bool()>& should_stop) {
  unsent_.assign(seeds.begin(), seeds.end());
  while (results_.size() < seeds.size() && !should_stop()) {
    while (children_.size() < count_) Launch();
    HandOutSeeds();
    std::unique_lock lock(mutex_);
    has_work_.wait_for(lock, kLookUpPeriod, [this] { return !work_.empty(); });
    std::vector<base::Closure> work = std::exchange(work_, {});
    lock.unlock();
    for (base::Closure& step : work) step();
  }
  std::vector<proto::ExploredRun> runs;
  for (const uint64_t seed : seeds) {
    if (const auto result = results_.extract(seed)) runs.push_back(std::move(result.mapped()));
  }
  return runs;
}

void Explorers::Launch() {
  const auto id = std::make_shared<base::ProcessId>();
  *id = launcher_.Launch(base::RoleKind::kSimulation, [this, id](const std::string& why) {
    Post([this, id, why] { Lose(*id, "the simulation process " + why); });
  });
  children_[*id];
  launcher_.Connect(base::Method::kSimulationControl, base::kBrowserProcess, *id);
}

void Explorers::HandOutSeeds() {
  for (auto& [id, child] : children_) {
    while (child.channel && child.seeds.size() < kSeedsAhead && !unsent_.empty()) {
      proto::CommandToSimulation message;
      message.set_explore_seed(child.seeds.emplace_back(unsent_.front()));
      unsent_.pop_front();
      child.channel->Send(message.SerializeAsString());
    }
  }
}

void Explorers::Handle(base::ProcessId id, const std::string& bytes) {
  const auto entry = children_.find(id);
  if (entry == children_.end()) return;
  Child& child = entry->second;
  child.channel->DidHandleMessage();
  proto::SimulationToCommand message;
  const bool is_whole = message.ParseFromString(bytes) && !child.seeds.empty();
  if (message.outcome().complaints_size() > 0) return Lose(id, message.outcome().complaints(0));
  if (!is_whole || !message.has_explored()) return Lose(id, "the simulation sent a bad message");
  proto::ExploredRun& run = results_[child.seeds.front()] = std::move(*message.mutable_explored());
  run.set_seed(child.seeds.front());
  child.seeds.pop_front();
  child.is_fresh = false;
}

void Explorers::Lose(base::ProcessId id, const std::string& complaint) {
  const auto entry = children_.extract(id);
  if (!entry) return;
  launcher_.End(id);
  Child& child = entry.mapped();
  // One that could not even start is blamed on the next seed, or it would be started without end.
  std::deque<uint64_t>& blamed = child.seeds.empty() ? unsent_ : child.seeds;
  if (child.is_fresh && !blamed.empty()) {
    proto::ExploredRun& run = results_[blamed.front()];
    run.set_seed(blamed.front());
    run.set_exit_status(static_cast<int>(base::ExitStatus::kCrashed));
    run.add_complaints(complaint);
    blamed.pop_front();
  }
  unsent_.insert(unsent_.begin(), child.seeds.begin(), child.seeds.end());
}

void Explorers::Post(base::Closure work) {
  const std::lock_guard lock(mutex_);
  work_.push_back(std::move(work));
  has_work_.notify_one();
}

}  // namespace cli
