#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/timeline.h"

namespace analysis {

// What a task manager shows of one process. It needs recorded work.
struct ProcessUse {
  std::string_view role;
  int pid = 0;
  // The operating system's count. The simulated world has none, so there it is the time for which
  // the process's threads were at work.
  base::Duration processor_time{};
  // In bytes, at its highest reading. Simulated processes share one heap, and so have none.
  std::optional<int64_t> memory;
  // Only those that arrived.
  int64_t messages_sent = 0;
  // The work of handling each, in order of time.
  std::vector<const Event*> messages_received;
};

// In the order in which the trace has them.
std::vector<ProcessUse> ListProcesses(const Timeline& timeline);

}  // namespace analysis
