#pragma once

#include <iosfwd>

#include "absl/status/statusor.h"
#include "analysis/timeline.h"

// Chrome's trace event JSON, which Perfetto opens. docs/trace.md describes what is in it.
namespace analysis {

void WriteChromeTrace(const Timeline& timeline, std::ostream& out);

// Reads back what WriteChromeTrace wrote. An error's message is one line, for the user.
absl::StatusOr<Timeline> ReadChromeTrace(std::istream& in);

}  // namespace analysis
