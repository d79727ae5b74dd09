#pragma once

#include <optional>
#include <string>

#include "analysis/timeline.h"

namespace analysis {

// Where a replay first ran another task or printed another line than the recorded run did before it
// ended, as a sentence. Nothing if it did not.
std::optional<std::string> FindFirstDifference(const Timeline& recorded, const Timeline& replayed);

}  // namespace analysis
