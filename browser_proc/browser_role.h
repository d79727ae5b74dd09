#pragma once

#include <memory>
#include <string>

#include "base/launcher.h"
#include "base/process.h"
#include "browser_proc/shell.h"

namespace proto {
class Action;
class RunPlan;
}  // namespace proto

namespace browser {

// A run under way.
class Run : public base::Role {
 public:
  // Ends the run early and in good order. `reason` completes "The run ended: ". May be called from
  // any thread.
  virtual void Interrupt(std::string reason) = 0;
};

// The same, where the user can also act as it goes on.
class LiveRun : public Run {
 public:
  // Plays the action at once. May be called from any thread.
  virtual void Play(const proto::Action& action) = 0;
};

// Launches the other processes and carries out the plan.
std::unique_ptr<LiveRun> StartRole(base::Process& process, base::Launcher& launcher,
                                   proto::RunPlan plan, Shell& shell);

}  // namespace browser
