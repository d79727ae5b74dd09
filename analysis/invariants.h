#pragma once

#include <string>
#include <vector>

#include "analysis/timeline.h"

namespace analysis {

// Checks the rules of the event loop: the JS and GUI lanes never overlap, tasks never overlap or
// start before they were queued, each queue is first in first out, and no microtask is left when
// a task ends. Returns one line for each breach, with the rule, the thread and the time.
std::vector<std::string> CheckInvariants(const Timeline& timeline);

}  // namespace analysis
