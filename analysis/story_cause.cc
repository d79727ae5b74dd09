#include <algorithm>

#include "analysis/story.h"
#include "analysis/text.h"
#include "base/strings.h"

namespace analysis {
namespace {

using base::StrAppend;
using base::StrCat;

// Less than this is only the time that a thread takes to wake.
constexpr base::Duration kNoticeable = std::chrono::milliseconds(1);

// Looking for the longest among more tasks than this, for each task, would be quadratic.
constexpr size_t kMaxSearched = 1000;

void TellSchedule(const Story& story, const Event& schedule, std::vector<Row>& rows) {
  const Event* setter = story.causes.TaskAround(schedule);
  rows.push_back(
      {.label = "set by",
       .text = setter ? story.tasks.Title(*setter) : FullName(story.timeline.ThreadOf(schedule)),
       .note = StrCat("due at ", story.sheet.FormatTime(schedule.other_time))});
}

// "browser ui → renderer compositor → event-trigger → main"
std::string DescribeRoute(const Story& story, std::vector<const Event*> route, const Event& task) {
  route.push_back(&task);
  std::string text;
  const Thread* previous = nullptr;
  for (const Event* step : route) {
    const Thread& thread = story.timeline.ThreadOf(*step);
    if (&thread == previous) continue;
    const bool same_process = previous && previous->pid == thread.pid;
    StrAppend(text, previous ? " → " : "",
              same_process ? Printable(thread.name) : FullName(thread));
    if (const Event* around = story.causes.TaskAround(*step)) {
      StrAppend(text, ", in ", story.tasks.Title(*around));
    }
    previous = &thread;
  }
  return text;
}

Row RouteRow(const Story& story, const Event& task) {
  const Causes::Links& links = story.causes.Of(task);
  std::vector<const Event*> route = story.causes.Route(task);
  Row row{.label = "queued by"};
  if (route.empty() && links.enqueue) {
    route.push_back(links.enqueue);
    if (links.schedule) row.note = "it found the task due";
  } else if (!route.empty() && route.back()->start - route.front()->start >= kNoticeable) {
    row.note = StrCat("sent at ", story.sheet.FormatTime(route.front()->start));
  }
  row.text = DescribeRoute(story, std::move(route), task);
  return row;
}

std::string DescribeTasksAhead(const Story& story, std::span<const Event* const> ahead,
                               base::TimePoint ready, base::Duration wait) {
  if (ahead.empty()) return ", with no task in its way";
  if (ahead.size() == 1) return StrCat(" behind ", story.tasks.Title(*ahead.front()));
  std::string text = StrCat(" behind ", Count(std::ssize(ahead), "task"));
  const auto held = [ready](const Event* task) { return task->end - std::max(task->start, ready); };
  const Event* longest =
      *std::ranges::max_element(ahead.first(std::min(ahead.size(), kMaxSearched)), {}, held);
  if (held(longest) > wait / 2) StrAppend(text, ", mostly ", story.tasks.Title(*longest));
  return text;
}

}  // namespace

void TellCause(const Story& story, const Event& task, std::vector<Row>& rows) {
  if (const Event* schedule = story.causes.Of(task).schedule) TellSchedule(story, *schedule, rows);
  rows.push_back(RouteRow(story, task));

  const base::TimePoint ready = story.causes.ReadyAt(task);
  const base::Duration wait = task.start - ready;
  const std::span<const Event* const> ahead = story.tasks.WaitedBehind(task);
  if (ahead.empty() && wait < kNoticeable) {
    std::string& note = rows.back().note;
    StrAppend(note, note.empty() ? "" : ", ", "waited ", FormatDuration(wait));
  } else {
    rows.push_back(
        {.label = "waited",
         .text = StrCat(FormatDuration(wait), DescribeTasksAhead(story, ahead, ready, wait)),
         .text_ink = wait >= kLongTask ? Ink::kRed : Ink::kPlain});
  }

  if (const Event* overtaken = story.tasks.Overtaken(task)) {
    rows.push_back({.label = "ahead of",
                    .text = story.tasks.Title(*overtaken),
                    .note = "queued earlier, in another queue"});
  }
}

}  // namespace analysis
