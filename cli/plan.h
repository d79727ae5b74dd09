#pragma once

#include "cli/arguments.h"
#include "proto/browser.pb.h"
#include "proto/settings.pb.h"

// Checks the arguments and turns them into what the processes are told. Throws BadInput.
namespace cli {

proto::RunOptions MakeOptions(const RunArguments& arguments);
proto::RunPlan MakePlan(const RunArguments& arguments);

}  // namespace cli
