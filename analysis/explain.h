#pragma once

#include <iosfwd>

#include "analysis/terminal.h"
#include "analysis/timeline.h"

namespace analysis {

// Tells, task by task, what ran, who queued it and how long it waited. Needs recorded work.
void Explain(const Timeline& timeline, const Terminal& terminal, std::ostream& out);

}  // namespace analysis
