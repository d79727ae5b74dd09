#pragma once

#include <map>
#include <span>

#include "analysis/timeline.h"

namespace analysis {

// A run of microtasks may be recorded as one, with their number.
int64_t MicrotasksIn(const Event& event);

// Whether a script made this style or layout work happen, by reading geometry or a computed style.
bool IsForced(const Event& event);

// What a stretch of one thread's events adds up to.
struct WorkTotals {
  void Add(std::span<const Event> events);

  int64_t tasks = 0;
  int64_t microtasks = 0;
  int64_t forced_layouts = 0;
  base::Duration busy{};
  base::Duration js{};
  base::Duration gui{};
  // The GUI lane's time, by the name of the stage.
  std::map<std::string_view, base::Duration> stages;
};

}  // namespace analysis
