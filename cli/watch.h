#pragma once

#include "cli/arguments.h"

namespace cli {

// --watch. Forks now, and again whenever a file of the page changes. It returns only in each child,
// which is to make one run. Call it before there is any thread.
void ForkOnEachChange(const RunArguments& arguments);

}  // namespace cli
