#pragma once

#include <string>

#include "base/exit_status.h"
#include "cli/arguments.h"

// Each command may throw BadInput.
namespace cli {

// Exits by itself, since the threads of a run live as long as the process.
[[noreturn]] void Run(RunArguments arguments);

base::ExitStatus ListSettings();
base::ExitStatus CheckTrace(const std::string& path);

}  // namespace cli
