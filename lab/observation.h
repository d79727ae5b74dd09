#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "analysis/timeline.h"
#include "base/simulated/jitter.h"
#include "proto/explore.pb.h"

namespace lab {

// Fills in the run's tasks and places.
void Observe(const analysis::Timeline& timeline, std::span<const base::simulated::Place> places,
             proto::ExploredRun& run);

// For each of the run's tasks, a number by which it is known in other runs too: the same code, for
// the same time on the same thread.
std::vector<uint64_t> IdentifyTasks(const proto::ExploredRun& run);

// Without the empty one after the last newline.
std::vector<std::string_view> LinesOf(std::string_view output);

}  // namespace lab
