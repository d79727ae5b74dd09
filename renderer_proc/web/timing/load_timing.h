#pragma once

#include <optional>
#include <string_view>

// Resource Timing and Navigation Timing.
namespace web {

class GlobalScope;
class Performance;

void InstallResourceTiming(Performance& performance);
// For a page, after InstallResourceTiming.
void InstallNavigationTiming(Performance& performance);

// A moment of a page's load, under its name in PerformanceTiming.
struct Milestone {
  bool has_happened = false;
  double time = 0;
};
bool IsMilestoneName(std::string_view name);
// Nothing for any other name, or in a worker.
std::optional<Milestone> TimeOfMilestone(GlobalScope& scope, std::string_view name);

}  // namespace web
