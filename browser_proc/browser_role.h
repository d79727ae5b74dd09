#pragma once

#include <memory>

#include "base/launcher.h"
#include "base/process.h"
#include "browser_proc/shell.h"

namespace proto {
class RunPlan;
}

namespace browser {

// A run under way.
class Run : public base::Role {
 public:
  // Ends the run early and in good order. May be called from any thread.
  virtual void Interrupt() = 0;
};

// Launches the other processes and carries out the plan.
std::unique_ptr<Run> StartRole(base::Process& process, base::Launcher& launcher,
                               proto::RunPlan plan, Shell& shell);

}  // namespace browser
