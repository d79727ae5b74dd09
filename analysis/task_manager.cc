#include "analysis/task_manager.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"

namespace analysis {
namespace {

void Add(const Event& event, ProcessUse& process) {
  if (event.Is(trace::Category::kRpc)) process.messages_received.push_back(&event);
  if (event.kind == Event::Kind::kWork && event.parent == kNone) {
    process.processor_time += event.duration();
  }
}

}  // namespace

std::vector<ProcessUse> ListProcesses(const Timeline& timeline) {
  std::vector<ProcessUse> processes;
  absl::flat_hash_map<int, size_t> places;
  for (const Thread& thread : timeline.threads()) {
    const auto [place, is_new] = places.try_emplace(thread.pid, processes.size());
    if (is_new) processes.push_back({.role = thread.process_name, .pid = thread.pid});
    for (const Event& event : timeline.events(thread)) Add(event, processes[place->second]);
  }
  const auto process_of = [&](const Event& event) -> ProcessUse& {
    return processes[places[timeline.ThreadOf(event).pid]];
  };

  for (const Event* reading : timeline.Marks(trace::MarkKind::kResourceUse)) {
    ProcessUse& process = process_of(*reading);
    process.processor_time = base::Duration(reading->id);
    process.memory = std::max(process.memory.value_or(0), reading->count);
  }

  absl::flat_hash_set<trace::Id> messages;
  for (ProcessUse& process : processes) {
    std::ranges::stable_sort(process.messages_received, {}, &Event::start);
    for (const Event* message : process.messages_received) messages.insert(message->id);
  }
  for (const Event& event : timeline.events()) {
    if (event.kind == Event::Kind::kPost && messages.contains(event.id)) {
      ++process_of(event).messages_sent;
    }
  }
  return processes;
}

}  // namespace analysis
