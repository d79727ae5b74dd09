#include "analysis/work_totals.h"

#include <algorithm>

namespace analysis {

using trace::Category;

int64_t MicrotasksIn(const Event& event) {
  // The upper bound keeps sums in range whatever a renderer claims.
  return event.Is(Category::kMicrotask) ? std::clamp<int64_t>(event.count, 1, INT32_MAX) : 0;
}

bool IsForced(const Event& event) {
  return event.Is(Category::kGui) && event.detail.starts_with("forced");
}

void WorkTotals::Add(std::span<const Event> events) {
  for (const Event& event : events) {
    microtasks += MicrotasksIn(event);
    if (event.Is(Category::kTask)) {
      ++tasks;
      busy += event.duration();
    } else if (event.Is(Category::kJs)) {
      js += event.duration();
    } else if (event.Is(Category::kGui)) {
      gui += event.duration();
      stages[event.name] += event.duration();
      if (IsForced(event) && event.name == "layout") ++forced_layouts;
    }
  }
}

}  // namespace analysis
