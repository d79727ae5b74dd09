#pragma once

#include <map>

#include "base/simulated/world.h"
#include "browser_proc/browser_role.h"

namespace proto {
class RunOutcome;
}

namespace cli {

using Roles = std::map<base::RoleKind, base::RoleFactory>;

// A world with the browser started in it, and what ends a run there that would not end by itself.
class SimulatedRun {
 public:
  SimulatedRun(const proto::RunOptions& options, proto::RunPlan plan, const Roles& roles,
               std::span<std::byte> trace_memory, browser::Shell& shell);

  base::simulated::World& world() { return world_; }
  browser::Run& browser() { return *browser_; }

  // Adds what only the simulation knows of how the run went.
  void AddCaveats(proto::RunOutcome& outcome) const;

 private:
  base::simulated::World world_;
  const bool steps_hide_stretches_;
  browser::Run* browser_;
  bool was_endless_ = false;
};

}  // namespace cli
