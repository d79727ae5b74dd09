#include "cli/explore_host.h"

#include "base/simulated/seed.h"
#include "base/trace_buffer.h"
#include "lab/observation.h"
#include "proto/trace.pb.h"

namespace cli {
namespace {

// Enough for the tasks that are steered. Once it is full, the run goes on unrecorded.
constexpr size_t kTraceSize = size_t{24} << 20;

}  // namespace

ExploreHost::ExploreHost(proto::RunOptions options, proto::RunPlan plan, const Roles& roles)
    : options_(std::move(options)), plan_(std::move(plan)), roles_(roles) {}

std::unique_ptr<SimulatedRun> ExploreHost::Start(uint64_t seed) {
  base::simulated::Seed(seed).ApplyTo(options_);
  result_.Clear();
  result_.set_seed(seed);
  outcome_.reset();
  trace_memory_ = base::SharedMemory::Unshared(kTraceSize);
  browser::Shell& shell = *this;
  auto run = std::make_unique<SimulatedRun>(options_, plan_, roles_, trace_memory_.bytes(), shell);
  run->world().stretches() = stretches_;
  return run;
}

proto::ExploredRun ExploreHost::RunToEnd(SimulatedRun& run) {
  base::simulated::World& world = run.world();
  world.RunOrSleepUntil([this] { return outcome_.has_value(); });
  stretches_ = world.stretches();
  run.AddCaveats(*outcome_);
  result_.set_exit_status(outcome_->exit_status());
  result_.mutable_complaints()->MergeFrom(outcome_->complaints());
  lab::Observe(analysis::BuildTimeline(world.ReadTrace()), world.places(), result_);
  return std::move(result_);
}

void ExploreHost::Print(const proto::ConsoleMessage& message) {
  const std::string& text = message.text();
  if (message.stream() == proto::ConsoleMessage::OUTPUT) {
    result_.mutable_output()->append(text).append(message.is_raw() ? "" : "\n");
  } else if (!result_.complaints().empty()) {
    return;  // The first is the one that explains the output.
  } else if (message.stream() == proto::ConsoleMessage::UNCAUGHT) {
    result_.add_complaints(text.substr(0, text.find('\n')));
  } else if (text.find("network.real_servers") != std::string::npos) {
    result_.add_complaints("a request failed: explore asks no real server, so give it --routes");
  }
}

}  // namespace cli
