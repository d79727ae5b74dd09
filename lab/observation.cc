#include "lab/observation.h"

#include "absl/container/flat_hash_map.h"
#include "analysis/causes.h"
#include "analysis/task_list.h"
#include "base/strings.h"

namespace lab {
namespace {

using analysis::Event;

// Later tasks are left to chance: no search could try all that these offer.
constexpr size_t kMostTasks = 5000;
// More than any real chain of messages between two tasks has.
constexpr int kMostHops = 16;

const Event* ParentTask(const analysis::Timeline& timeline, const analysis::Causes& causes,
                        const Event& task) {
  const Event* work = &task;
  for (int hop = 0; work && hop < kMostHops; ++hop) {
    const analysis::Causes::Links& links = causes.Of(*work);
    const Event* cause = links.schedule ? links.schedule : links.post ? links.post : links.enqueue;
    if (!cause) return nullptr;
    if (const Event* parent = causes.TaskAround(*cause)) return parent;
    work = timeline.ParentOf(*cause);
  }
  return nullptr;
}

void AddScripts(const analysis::Timeline& timeline, const Event& event,
                proto::ExploredRun::Task& task) {
  std::string_view place;
  for (const Event& part : timeline.PartsOf(event)) {
    if (part.Is(trace::Category::kJs) && !part.detail.empty()) place = part.detail;
    if (task.place().empty()) task.set_place(std::string(place));
    if (!part.Is(trace::MarkKind::kConsole)) continue;
    for (const std::string_view text : LinesOf(part.detail)) {
      proto::ExploredRun::Task::Line& line = *task.add_printed();
      line.set_text(std::string(text));
      line.set_place(std::string(place));
    }
  }
}

}  // namespace

void Observe(const analysis::Timeline& timeline, std::span<const base::simulated::Place> places,
             proto::ExploredRun& run) {
  const analysis::Causes causes(timeline);
  const analysis::TaskList tasks(timeline, causes);
  absl::flat_hash_map<const Event*, uint32_t> numbers;
  for (const Event* event : tasks.all()) {
    if (numbers.size() == kMostTasks) break;
    proto::ExploredRun::Task& task = *run.add_tasks();
    const analysis::Thread& thread = timeline.ThreadOf(*event);
    task.set_thread(base::StrCat(thread.name, " ", thread.tid));
    task.set_name(std::string(event->name));
    task.set_ready(base::ToWire(causes.ReadyAt(*event)));
    task.set_start(base::ToWire(event->start));
    task.set_was_queued_at_once(!causes.Of(*event).schedule && !causes.Of(*event).post);
    const auto parent = numbers.find(ParentTask(timeline, causes, *event));
    if (parent != numbers.end()) task.set_parent(parent->second);
    AddScripts(timeline, *event, task);
    numbers.emplace(event, numbers.size());
  }
  for (const base::simulated::Place& place : places) {
    if (place.is_request) run.add_request_places(run.place_times_size());
    run.add_place_times(base::ToWire(place.time));
  }
}

std::vector<uint64_t> IdentifyTasks(const proto::ExploredRun& run) {
  absl::flat_hash_map<uint64_t, uint64_t> times_seen;
  std::vector<uint64_t> identities;
  for (const proto::ExploredRun::Task& task : run.tasks()) {
    const uint64_t code = std::hash<std::string>()(
        base::StrCat(task.thread(), "\n", task.name(), "\n", task.place()));
    identities.push_back(code + times_seen[code]++);
  }
  return identities;
}

std::vector<std::string_view> LinesOf(std::string_view output) {
  std::vector<std::string_view> lines = base::Split(output, '\n');
  if (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

}  // namespace lab
