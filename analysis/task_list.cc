#include "analysis/task_list.h"

#include <algorithm>
#include <ranges>

#include "analysis/text.h"
#include "analysis/work_totals.h"
#include "base/strings.h"

namespace analysis {
namespace {

constexpr int kMaxTitleWidth = 36;

}  // namespace

TaskList::TaskList(const Timeline& timeline, const Causes& causes)
    : causes_(causes), by_thread_(timeline.threads().size()) {
  size_t microtasks = 0;
  for (const Event& event : timeline.events()) {
    if (event.Is(trace::Category::kMicrotask)) {
      entries_[&event].number = microtasks + 1;
      microtasks += MicrotasksIn(event);
    }
    if (!event.Is(trace::Category::kTask)) continue;
    microtasks = 0;
    all_.push_back(&event);
    by_thread_[event.thread].push_back(&event);
  }
  std::ranges::stable_sort(all_, {}, &Event::start);
  for (size_t i = 0; i < all_.size(); ++i) entries_[all_[i]].number = i + 1;

  for (const std::vector<const Event*>& tasks : by_thread_) {
    // Of the tasks that ran later, the one that was queued first.
    const Event* oldest = nullptr;
    for (const Event* task : std::views::reverse(tasks)) {
      const Event* enqueue = causes.Of(*task).enqueue;
      if (!enqueue) continue;
      if (oldest && causes.Of(*oldest).enqueue < enqueue) {
        entries_[task].overtaken = oldest;
      } else {
        oldest = task;
      }
    }
  }
}

std::string TaskList::Number(const Event& task) const {
  return base::StrCat(task.Is(trace::Category::kTask) ? "task " : "microtask ",
                      entries_.at(&task).number);
}

std::string TaskList::Title(const Event& task) const {
  return base::StrCat(Number(task), " (", Clip(Printable(task.name), kMaxTitleWidth), ")");
}

std::span<const Event* const> TaskList::WaitedBehind(const Event& task) const {
  const std::vector<const Event*>& tasks = by_thread_[task.thread];
  const auto self = std::ranges::lower_bound(tasks, &task);
  return {std::ranges::upper_bound(tasks.begin(), self, causes_.ReadyAt(task), {}, &Event::end),
          self};
}

const Event* TaskList::Overtaken(const Event& task) const { return entries_.at(&task).overtaken; }

}  // namespace analysis
