#pragma once

#include <optional>

#include "base/shared_memory.h"
#include "browser_proc/shell.h"
#include "cli/simulated_run.h"
#include "proto/browser.pb.h"
#include "proto/explore.pb.h"

namespace cli {

// The child's side of `explore`: one run after another, each in a new world.
class ExploreHost : private browser::Shell {
 public:
  ExploreHost(proto::RunOptions options, proto::RunPlan plan, const Roles& roles);

  // Destroy each run before the next is started.
  std::unique_ptr<SimulatedRun> Start(uint64_t seed);
  proto::ExploredRun RunToEnd(SimulatedRun& run);

 private:
  void Print(const proto::ConsoleMessage& message) override;
  void SaveFrame(const proto::FilmstripFrame& /*frame*/) override {}
  void Finish(const proto::RunOutcome& outcome) override { outcome_ = outcome; }

  proto::RunOptions options_;
  proto::RunPlan plan_;
  const Roles& roles_;
  base::SharedMemory trace_memory_;
  base::simulated::Stretches stretches_;
  proto::ExploredRun result_;
  std::optional<proto::RunOutcome> outcome_;
};

}  // namespace cli
