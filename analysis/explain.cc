#include "analysis/explain.h"

#include <algorithm>
#include <ostream>

#include "absl/strings/str_join.h"
#include "analysis/folding.h"
#include "analysis/story.h"
#include "analysis/text.h"
#include "base/strings.h"

namespace analysis {
namespace {

using base::StrCat;
using trace::MarkKind;
using namespace std::chrono_literals;

// A shorter pause is only the time that a message takes.
constexpr base::Duration kPauseWorthTelling = 2ms;

constexpr size_t kMaxRecapLines = 40;

// The marks that get a line of their own when they are not part of a task.
constexpr std::array kMilestones = {MarkKind::kNavigationStart, MarkKind::kAction,
                                    MarkKind::kConsole,         MarkKind::kUncaughtError,
                                    MarkKind::kProcessGone,     MarkKind::kTraceFull,
                                    MarkKind::kRequestDone};

int64_t CountDuring(const std::vector<const Event*>& marks, const Event& task) {
  return std::ranges::lower_bound(marks, task.end, {}, &Event::start) -
         std::ranges::lower_bound(marks, task.start, {}, &Event::start);
}

class Lecture {
 public:
  Lecture(const Timeline& timeline, const Terminal& terminal, std::ostream& out)
      : timeline_(timeline),
        causes_(timeline),
        tasks_(timeline, causes_),
        page_(timeline),
        stages_(timeline),
        sheet_(terminal, timeline.PageOrigin(), out),
        story_{timeline_, causes_, tasks_, page_, stages_, sheet_},
        dropped_frames_(timeline.Marks(MarkKind::kFrameDropped)) {}

  void Give() {
    sheet_.WriteHeading();
    const std::vector<const Event*> items = ItemsInOrder();
    for (const Stretch& stretch : FoldRepeats(timeline_, items)) {
      if (stretch.folded) {
        WriteFolded(stretch.events);
        continue;
      }
      for (const Event* item : stretch.events) WriteItem(*item);
    }
    WriteRecap();
  }

 private:
  // The answer to a puzzle, on one screen.
  void WriteRecap() {
    const std::vector<const Event*> lines = timeline_.Marks(MarkKind::kConsole);
    if (lines.size() < 2 || lines.size() > kMaxRecapLines) return;
    sheet_.WriteTitle("The console, and where each line came from:");
    for (const Event* line : lines) sheet_.WriteBlock(line->start, {RecapLine(story_, *line)});
  }

  std::vector<const Event*> ItemsInOrder() const {
    std::vector<const Event*> items;
    for (const MarkKind kind : kMilestones) {
      for (const Event* mark : timeline_.Marks(kind)) {
        if (!causes_.TaskAround(*mark)) items.push_back(mark);
      }
    }
    items.insert(items.end(), tasks_.all().begin(), tasks_.all().end());
    std::ranges::stable_sort(items, {}, &Event::start);
    return items;
  }

  void WriteItem(const Event& item) {
    WritePauseBefore(item);
    std::vector<Row> rows;
    if (item.kind == Event::Kind::kMark) {
      TellMark(story_, item, 0, rows);
    } else {
      rows.push_back(Headline(item));
      TellCause(story_, item, rows);
      TellParts(story_, item, rows);
      TellMeanwhile(item, rows);
      if (item.unfinished) rows.push_back({.text = "the task never ended", .text_ink = Ink::kRed});
    }
    sheet_.WriteBlock(item.start, rows);
    NoteBusy(item);
  }

  void WriteFolded(std::span<const Event* const> items) {
    std::vector<Row> rows;
    TellFolded(story_, items, 0, rows);
    sheet_.WriteBlock(items.front()->start, rows);
    for (const Event* item : items) NoteBusy(*item);
  }

  void NoteBusy(const Event& item) {
    busy_until_ = std::max(busy_until_.value_or(item.end), item.end);
  }

  void WritePauseBefore(const Event& item) {
    if (!busy_until_ || item.start - *busy_until_ < kPauseWorthTelling) return;
    sheet_.WriteBlock(
        std::nullopt,
        {{.note = StrCat("no task for ", FormatDuration(item.start - *busy_until_))}});
  }

  Row Headline(const Event& task) const {
    const Thread& thread = timeline_.ThreadOf(task);
    std::string note = StrCat("source: ", Printable(task.detail));
    if (&thread != page_.main_thread()) note = StrCat("on ", FullName(thread), ", ", note);
    // A task with no parts is the browser's own housekeeping.
    const Ink ink = timeline_.PartsOf(task).empty() ? Ink::kFaint : Ink::kBold;
    return {.label = tasks_.Number(task),
            .label_ink = ink,
            .text = Printable(task.name),
            .text_ink = ink,
            .note = note,
            .duration = task.duration()};
  }

  // What the screen did while a long task had the main thread.
  void TellMeanwhile(const Event& task, std::vector<Row>& rows) const {
    if (task.duration() < kLongTask || &timeline_.ThreadOf(task) != page_.main_thread()) return;
    const int64_t presented = CountDuring(page_.presented_frames(), task);
    const int64_t dropped = CountDuring(dropped_frames_, task);
    std::string text = presented > 0 ? StrCat("the compositor showed ", Count(presented, "frame"))
                                     : "the screen did not change";
    if (dropped > 0) base::StrAppend(text, "; ", Count(dropped, "frame"), " dropped");
    rows.push_back({.label = "long task", .label_ink = Ink::kRed, .text = "meanwhile " + text});
  }

  const Timeline& timeline_;
  const Causes causes_;
  const TaskList tasks_;
  const PageTiming page_;
  const FrameStages stages_;
  Sheet sheet_;
  const Story story_;
  const std::vector<const Event*> dropped_frames_;
  std::optional<base::TimePoint> busy_until_;
};

}  // namespace

void Explain(const Timeline& timeline, const Terminal& terminal, std::ostream& out) {
  Lecture(timeline, terminal, out).Give();
  out << '\n';
}

}  // namespace analysis
