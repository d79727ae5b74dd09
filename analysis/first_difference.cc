#include "analysis/first_difference.h"

#include <algorithm>

#include "analysis/text.h"
#include "base/strings.h"

namespace analysis {
namespace {

using Steps = std::vector<const Event*>;

constexpr int kMaxTextWidth = 60;

Steps StepsOf(const Timeline& timeline, const Thread& thread, base::TimePoint end) {
  Steps steps;
  for (const Event& event : timeline.events(thread)) {
    if (event.start > end) break;
    if (event.Is(trace::Category::kTask) || event.Is(trace::MarkKind::kConsole)) {
      steps.push_back(&event);
    }
  }
  return steps;
}

std::string Describe(const Event& step) {
  const bool is_task = step.Is(trace::Category::kTask);
  return base::StrCat(is_task ? "ran \"" : "printed \"",
                      Clip(Printable(is_task ? step.name : step.detail), kMaxTextWidth), "\"");
}

// The JSON file has U+FFFD in place of bytes that are not UTF-8.
bool IsSameStep(const Event* recorded, const Event* replayed) {
  const auto same = [](std::string_view a, std::string_view b) {
    return a == b || a.find("\uFFFD") != std::string_view::npos;
  };
  // In place of one that did nothing, the loop may run a task of this name.
  const bool is_stand_in = replayed->name == "withdrawn task";
  return recorded->kind == replayed->kind &&
         (is_stand_in || same(recorded->name, replayed->name)) &&
         same(recorded->detail, replayed->detail);
}

struct Difference {
  const Event* recorded = nullptr;
  const Event* replayed = nullptr;
};

// Threads have other numbers in a replay, so the one of the same name that agrees longest counts.
Difference Compare(const Steps& expected, const Thread& thread, const Timeline& replayed) {
  auto furthest = expected.begin();
  const Event* instead = nullptr;
  for (const Thread& candidate : replayed.threads()) {
    if (candidate.name != thread.name) continue;
    const Steps steps = StepsOf(replayed, candidate, base::kNever);
    const auto [ours, theirs] = std::ranges::mismatch(expected, steps, IsSameStep);
    if (ours < furthest) continue;
    furthest = ours;
    instead = theirs == steps.end() ? nullptr : *theirs;
  }
  return {furthest == expected.end() ? nullptr : *furthest, instead};
}

}  // namespace

std::optional<std::string> FindFirstDifference(const Timeline& recorded, const Timeline& replayed) {
  const std::vector<const Event*> ends = recorded.Marks(trace::MarkKind::kRunEnd);
  const base::TimePoint end = ends.empty() ? base::kNever : ends.front()->start;
  Difference first;
  for (const Thread& thread : recorded.threads()) {
    const Difference difference = Compare(StepsOf(recorded, thread, end), thread, replayed);
    if (!difference.recorded) continue;
    if (!first.recorded || difference.recorded->start < first.recorded->start) first = difference;
  }
  if (!first.recorded) return std::nullopt;
  return base::StrCat("at ", FormatDuration(first.recorded->start - recorded.PageOrigin()), " the ",
                      FullName(recorded.ThreadOf(*first.recorded)), " thread ",
                      Describe(*first.recorded), ", and in the replay it ",
                      first.replayed ? Describe(*first.replayed) : "did nothing more");
}

}  // namespace analysis
