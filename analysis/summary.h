#pragma once

#include <iosfwd>

#include "analysis/terminal.h"
#include "analysis/timeline.h"

namespace analysis {

// A few lines on how the run went. Marks are enough for it; recorded work adds to it.
void WriteSummary(const Timeline& timeline, const Terminal& terminal, std::ostream& out);

}  // namespace analysis
