#pragma once

#include "base/real/remote_launcher.h"
#include "cli/arguments.h"
#include "proto/browser.pb.h"
#include "proto/settings.pb.h"

// Checks the arguments and turns them into what the processes are told. Throws BadInput.
namespace cli {

// Each NAME=VALUE of --set, with the lines of the file in place of each @FILE.
std::vector<std::string> ExpandSettings(const RunArguments& arguments);
proto::RunOptions MakeOptions(const RunArguments& arguments);
proto::RunPlan MakePlan(const RunArguments& arguments);
// Nothing if the children are to run on this machine.
std::optional<base::real::Daemons> FindDaemons(const RunArguments& arguments);

}  // namespace cli
