#include <algorithm>

#include "analysis/story.h"
#include "analysis/text.h"
#include "base/strings.h"

namespace analysis {
namespace {

using base::StrCat;
using trace::MarkKind;

// The whole of a message is in the run's own output.
constexpr size_t kMaxMessageLines = 6;
constexpr int kMaxLineWidth = 200;
constexpr int kRecapWidth = 44;

void TellMessage(std::string_view label, std::string_view message, Ink ink, int indent,
                 std::vector<Row>& rows) {
  const std::vector<std::string_view> lines = base::Split(message, '\n');
  for (size_t i = 0; i < std::min(lines.size(), kMaxMessageLines); ++i) {
    rows.push_back({.label = std::string(std::exchange(label, "")),
                    .label_ink = ink,
                    .text = "> " + Clip(Printable(lines[i]), kMaxLineWidth),
                    .text_ink = ink,
                    .indent = indent});
  }
  if (lines.size() > kMaxMessageLines) {
    const auto rest = static_cast<int64_t>(lines.size() - kMaxMessageLines);
    rows.push_back({.note = StrCat("  and ", Count(rest, "more line")), .indent = indent});
  }
}

Ink InkOfLevel(std::string_view level) {
  if (level == "error" || level == "assert") return Ink::kRed;
  return level == "warn" ? Ink::kYellow : Ink::kGreen;
}

Row DescribeFrame(const Story& story, const Event& frame) {
  Row row{.label = "frame"};
  if (frame.name == "unchanged") {
    row.note = "nothing changed, so nothing is drawn";
  } else if (const Event* shown = story.page.PresentationOf(frame)) {
    row.text = StrCat("on the screen at ", story.sheet.FormatTime(shown->start));
  } else {
    row.note = "never reached the screen";
  }
  return row;
}

// What the other threads and the GPU process made of a commit.
void TellLaterStages(const Story& story, const Event& frame, int indent, std::vector<Row>& rows) {
  const Event* shown = frame.name == "unchanged" ? nullptr : story.page.PresentationOf(frame);
  if (!shown) return;
  for (const FrameStages::Part& part : story.stages.Between(frame, *shown)) {
    rows.push_back({.label = std::string(part.who),
                    .text = std::string(part.what),
                    .note = Clip(Printable(part.note), kMaxLineWidth),
                    .duration = part.duration,
                    .indent = indent});
  }
}

std::optional<Row> DescribeMilestone(const Story& story, const Event& mark) {
  const auto row = [](std::string label, std::string text, Ink ink = Ink::kBold) {
    return Row{.label = std::move(label), .text = std::move(text), .text_ink = ink};
  };
  const std::string name = Clip(Printable(mark.name), kMaxLineWidth);
  const std::string detail = Clip(Printable(mark.detail), kMaxLineWidth);
  switch (mark.mark) {
    case MarkKind::kNavigationStart:
      return row("browser", "navigates to " + detail);
    case MarkKind::kAction:
      return row("user", detail);
    case MarkKind::kDomContentLoaded:
      return row("page", "DOMContentLoaded");
    case MarkKind::kLoad:
      return row("page", "load");
    case MarkKind::kMainFrame:
      return DescribeFrame(story, mark);
    case MarkKind::kMeasure:
      return row("measure", StrCat(name, ": ", FormatDuration(base::Duration(mark.count))),
                 Ink::kPlain);
    case MarkKind::kRequestDone:
      return Row{.label = "network",
                 .text = StrCat(name, " ", detail),
                 .note = Count(mark.count, "byte"),
                 .duration = mark.start - mark.other_time};
    case MarkKind::kProcessGone:
      return row("browser", StrCat("loses the ", name, " process: ", detail), Ink::kRed);
    case MarkKind::kTraceFull:
      return row("trace", "is full: this thread's later tasks are left out", Ink::kYellow);
    default:
      return std::nullopt;
  }
}

}  // namespace

Row RecapLine(const Story& story, const Event& line) {
  Row row{.text = Clip(Printable(line.detail), kRecapWidth), .text_ink = InkOfLevel(line.name)};
  row.text.append(kRecapWidth - Width(row.text), ' ');
  for (const Event* work = story.timeline.ParentOf(line); work;
       work = story.timeline.ParentOf(*work)) {
    if (work->Is(trace::Category::kTask)) {
      row.label = story.tasks.Number(*work);
    } else if (work->Is(trace::Category::kMicrotask)) {
      row.note = work->count > 1 ? "a later microtask" : story.tasks.Title(*work);
    } else if (work->Is(trace::Category::kJs)) {
      row.note = Clip(Printable(work->name), kRecapWidth);
    }
  }
  return row;
}

void TellMark(const Story& story, const Event& mark, int indent, std::vector<Row>& rows) {
  if (mark.Is(MarkKind::kConsole)) {
    TellMessage("console", mark.detail, InkOfLevel(mark.name), indent, rows);
  } else if (mark.Is(MarkKind::kUncaughtError)) {
    TellMessage("error", mark.detail, Ink::kRed, indent, rows);
  } else if (std::optional<Row> row = DescribeMilestone(story, mark)) {
    if (mark.Is(MarkKind::kMainFrame)) TellLaterStages(story, mark, indent, rows);
    row->indent = indent;
    rows.push_back(*std::move(row));
  }
}

}  // namespace analysis
