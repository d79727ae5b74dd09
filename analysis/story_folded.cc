#include <algorithm>
#include <map>

#include "absl/strings/str_join.h"
#include "analysis/story.h"
#include "analysis/text.h"
#include "analysis/work_totals.h"
#include "base/strings.h"

namespace analysis {
namespace {

using base::StrCat;
using trace::MarkKind;

constexpr size_t kMaxNames = 3;
constexpr int kMaxNameWidth = 28;

// What is in some events and their parts.
struct Contents {
  void Add(std::span<const Event> events) {
    totals.Add(events);
    for (const Event& event : events) {
      if (event.Is(MarkKind::kConsole)) lines.push_back(&event);
      if (event.Is(MarkKind::kUncaughtError)) ++errors;
      if (event.Is(MarkKind::kAction)) ++actions;
      if (event.Is(trace::Category::kTask)) ++task_names[event.name];
    }
  }

  WorkTotals totals;
  std::vector<const Event*> lines;
  int64_t errors = 0;
  int64_t actions = 0;
  std::map<std::string_view, int64_t> task_names;
};

std::string Name(std::string_view text) { return Clip(Printable(text), kMaxNameWidth); }

// "900 × setTimeout 0 ms, 12 × rendering"
std::string DescribeTasks(const std::map<std::string_view, int64_t>& names) {
  std::vector<std::pair<std::string_view, int64_t>> ranked(names.begin(), names.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.second; });
  std::vector<std::string> phrases;
  for (const auto& [name, count] : ranked) {
    if (phrases.size() == kMaxNames) return absl::StrJoin(phrases, ", ") + " and others";
    phrases.push_back(StrCat(FormatNumber(count), " × ", Name(name)));
  }
  return absl::StrJoin(phrases, ", ");
}

std::string DescribeRest(const Contents& contents) {
  std::vector<std::string> phrases;
  const auto add = [&](int64_t count, std::string_view noun) {
    if (count > 0) phrases.push_back(Count(count, noun));
  };
  if (contents.totals.tasks > 0) add(contents.totals.microtasks, "microtask");
  add(contents.totals.forced_layouts, "forced layout");
  add(contents.actions, "user action");
  add(contents.errors, "uncaught error");
  if (contents.totals.js > base::Duration::zero()) {
    phrases.push_back(StrCat("JS ", FormatDuration(contents.totals.js)));
  }
  if (contents.totals.gui > base::Duration::zero()) {
    phrases.push_back(StrCat("GUI ", FormatDuration(contents.totals.gui)));
  }
  return absl::StrJoin(phrases, ", ");
}

std::string_view NounFor(std::span<const Event* const> events) {
  const auto all_are = [&](auto kind) {
    return std::ranges::all_of(events, [&](const Event* event) { return event->Is(kind); });
  };
  if (all_are(trace::Category::kMicrotask)) return "more microtask";
  return all_are(MarkKind::kConsole) ? "more line" : "more step";
}

}  // namespace

void TellFolded(const Story& story, std::span<const Event* const> events, int indent,
                std::vector<Row>& rows) {
  Contents contents;
  base::Duration took{};
  for (const Event* event : events) {
    contents.Add({event, 1 + story.timeline.PartsOf(*event).size()});
    took += event->duration();
  }
  const int64_t tasks = contents.totals.tasks;
  rows.push_back(
      {.label = "⋮",
       .text = tasks > 0 ? Count(tasks, "more task") : Count(std::ssize(events), NounFor(events)),
       .text_ink = Ink::kBold,
       .note = "like those above",
       .duration = took > base::Duration::zero() ? std::optional(took) : std::nullopt,
       .indent = indent});
  for (const std::string& text : {DescribeTasks(contents.task_names), DescribeRest(contents)}) {
    if (!text.empty()) rows.push_back({.text = text, .indent = indent + 1});
  }
  if (contents.lines.empty()) return;
  std::string lines = StrCat("> ", Name(contents.lines.front()->detail));
  if (contents.lines.size() > 1) base::StrAppend(lines, " … ", Name(contents.lines.back()->detail));
  rows.push_back({.label = "console",
                  .label_ink = Ink::kGreen,
                  .text = lines,
                  .text_ink = Ink::kGreen,
                  .note = Count(std::ssize(contents.lines), "line"),
                  .indent = indent + 1});
}

}  // namespace analysis
