#include "analysis/invariants.h"

#include <algorithm>
#include <deque>

#include "absl/strings/str_format.h"
#include "analysis/causes.h"
#include "analysis/text.h"
#include "base/strings.h"

namespace analysis {
namespace {

using trace::Category;

std::string Quote(const Event& event) { return base::StrCat("\"", Printable(event.name), "\""); }

bool IsLane(const Event& event) { return event.Is(Category::kJs) || event.Is(Category::kGui); }

class Checker {
 public:
  explicit Checker(const Timeline& timeline) : timeline_(timeline), causes_(timeline) {}

  std::vector<std::string> CheckAll() && {
    for (const Thread& thread : timeline_.threads()) {
      CheckLanes(thread);
      CheckTasks(thread);
      CheckQueues(thread);
      CheckNesting(thread);
    }
    return std::move(breaches_);
  }

 private:
  // Of two pieces of work, of which `first` starts no later than `second`.
  bool Overlap(const Event& first, const Event& second) const {
    const bool inside = first.thread == second.thread && timeline_.IndexOf(second) < first.after;
    return inside || second.start < first.end;
  }

  // The lanes of one thread exclude each other. The main thread's JS also excludes GUI work on
  // any other thread of its process.
  void CheckLanes(const Thread& thread) {
    std::vector<const Event*> lanes;
    for (const Thread& other : timeline_.threads()) {
      const bool same = &other == &thread;
      if (!same && (thread.name != "main" || other.pid != thread.pid)) continue;
      for (const Event& event : timeline_.events(other)) {
        if (same ? IsLane(event) : event.Is(Category::kGui)) lanes.push_back(&event);
      }
    }
    std::ranges::stable_sort(lanes, {}, &Event::start);

    const Event* js = nullptr;  // Of each kind, the one so far that ends last.
    const Event* gui = nullptr;
    for (const Event* lane : lanes) {
      const bool is_js = lane->Is(Category::kJs);
      if (const Event* other = is_js ? gui : js; other && Overlap(*other, *lane)) {
        Report("lanes overlap", *lane, is_js ? "JS " : "GUI ", Quote(*lane), " starts during ",
               is_js ? "GUI " : "JS ", Quote(*other));
      }
      const Event*& latest = is_js ? js : gui;
      if (!latest || lane->end >= latest->end) latest = lane;
    }
  }

  void CheckTasks(const Thread& thread) {
    const Event* latest = nullptr;
    for (const Event& task : timeline_.events(thread)) {
      if (!task.Is(Category::kTask)) continue;
      if (latest && Overlap(*latest, task)) {
        Report("tasks overlap", task, Quote(task), " starts during ", Quote(*latest));
      }
      if (!latest || task.end >= latest->end) latest = &task;
      CheckNotEarly(task);
      if (task.count != 0) {
        Report("microtasks left", task, Quote(task), " ends with ", Count(task.count, "microtask"),
               " still queued");
      }
    }
  }

  void CheckNotEarly(const Event& task) {
    const Causes::Links& links = causes_.Of(task);
    if (links.post && task.start < links.post->start) {
      Report("task runs early", task, Quote(task), " starts before ",
             FullName(timeline_.ThreadOf(*links.post)), " handed it over");
    }
    if (links.schedule && task.start < links.schedule->other_time) {
      Report("task runs early", task, Quote(task), " starts ",
             FormatDuration(links.schedule->other_time - task.start), " before it is due");
    }
  }

  // Plays the thread's queues again from its records.
  void CheckQueues(const Thread& thread) {
    absl::flat_hash_map<std::string_view, std::deque<const Event*>> queues;
    absl::flat_hash_map<trace::Id, const Event*> waiting;
    const auto has_left = [&](const Event* entry) {
      const auto found = waiting.find(entry->id);
      return found == waiting.end() || found->second != entry;
    };
    for (const Event& event : timeline_.events(thread)) {
      if (event.kind == Event::Kind::kEnqueue) {
        queues[event.name].push_back(&event);
        waiting[event.id] = &event;
      } else if (event.kind == Event::Kind::kDrop) {
        waiting.erase(event.id);
      } else if (event.Is(Category::kTask)) {
        const auto entry = waiting.find(event.id);
        if (entry == waiting.end()) {
          Report("task runs early", event, Quote(event), " starts while it is in no queue");
          continue;
        }
        std::deque<const Event*>& queue = queues[entry->second->name];
        while (has_left(queue.front())) queue.pop_front();
        if (queue.front() != entry->second) {
          Report("queue out of order", event, Quote(event), " overtakes a task that joined queue ",
                 Quote(*queue.front()), " before it, at ", TimeOf(*queue.front()));
        }
        waiting.erase(entry);
      }
    }
  }

  // Viewers drop work that overlaps other work of its thread without being inside it.
  void CheckNesting(const Thread& thread) {
    for (const Event& event : timeline_.events(thread)) {
      const Event* parent = timeline_.ParentOf(event);
      if (parent && event.end > parent->end) {
        Report("work does not nest", event, Quote(event), " outlasts ", Quote(*parent));
      }
    }
  }

  // As a trace viewer shows it.
  std::string TimeOf(const Event& event) const {
    return absl::StrFormat("%.3f ms", base::ToMilliseconds(event.start - timeline_.start()));
  }

  template <typename... Pieces>
  void Report(std::string_view rule, const Event& event, const Pieces&... pieces) {
    breaches_.push_back(base::StrCat(rule, ": ", FullName(timeline_.ThreadOf(event)), ", at ",
                                     TimeOf(event), ": ", pieces...));
  }

  const Timeline& timeline_;
  const Causes causes_;
  std::vector<std::string> breaches_;
};

}  // namespace

std::vector<std::string> CheckInvariants(const Timeline& timeline) {
  return Checker(timeline).CheckAll();
}

}  // namespace analysis
