#pragma once

#include <map>
#include <span>

#include "browser_proc/browser_role.h"

// `--clock virtual`: every role, the browser too, runs in the simulated world, inside one child
// process. The command stays outside, so that it can report and write the outputs whatever becomes
// of that child.
namespace cli {

// The command's side. It takes the place of browser::StartRole.
std::unique_ptr<browser::Run> StartSimulation(base::Process& process, base::Launcher& launcher,
                                              proto::RunPlan plan, browser::Shell& shell);

// The child's side. It adds the network role, and enters the sandbox when it is given a plan.
std::unique_ptr<base::Role> HostSimulation(base::Process& process,
                                           std::span<std::byte> trace_memory,
                                           std::map<base::RoleKind, base::RoleFactory> roles,
                                           std::vector<std::string> font_files);

}  // namespace cli
