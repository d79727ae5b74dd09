#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "analysis/timeline.h"

namespace analysis {

// One figure of a run. docs/trace.md lists them.
struct Metric {
  // Such as `inp_ms` or `frames.dropped`. Times are in milliseconds.
  std::string name;
  // Missing if what it measures never happened.
  std::optional<double> value;
};

// Needs recorded work.
std::vector<Metric> ComputeMetrics(const Timeline& timeline);

// Writes JSON in which `frames.dropped` is the member `dropped` of the object `frames`.
void WriteMetrics(const Timeline& timeline, std::ostream& out);

}  // namespace analysis
