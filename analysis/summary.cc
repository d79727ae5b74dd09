#include "analysis/summary.h"

#include <algorithm>
#include <map>
#include <ostream>

#include "absl/strings/str_join.h"
#include "analysis/page_timing.h"
#include "analysis/text.h"
#include "analysis/work_totals.h"
#include "base/strings.h"

namespace analysis {
namespace {

using base::StrCat;
using trace::MarkKind;
using Phrases = std::vector<std::string>;
using namespace std::chrono_literals;

constexpr int kLabelWidth = 15;
constexpr int kMaxNameWidth = 40;
constexpr size_t kMaxListed = 30;

// web-vitals' thresholds.
constexpr base::Duration kGoodInp = 200ms;
constexpr base::Duration kPoorInp = 500ms;

std::string Name(std::string_view text) { return Clip(Printable(text), kMaxNameWidth); }

class Summary {
 public:
  Summary(const Timeline& timeline, const Terminal& terminal)
      : timeline_(timeline), terminal_(terminal), page_(timeline) {}

  std::string Write() && {
    WriteHeadline();
    WriteWhatKeptItAlive();
    WriteLoading();
    WriteFrames();
    WriteMainThread();
    WriteLongTasks();
    WriteInput();
    WriteTrouble();
    WriteUnsupported();
    return std::move(text_);
  }

 private:
  void WriteHeadline() {
    const std::vector<const Event*> ends = timeline_.Marks(MarkKind::kRunEnd);
    const base::TimePoint end = ends.empty() ? timeline_.end() : ends.front()->start;
    std::string line = StrCat("The run ended after ", FormatDuration(end - timeline_.PageOrigin()));
    if (!ends.empty()) base::StrAppend(line, ": ", Printable(ends.front()->detail));
    base::StrAppend(text_, terminal_.Paint(Ink::kBold, line + "."), "\n");
  }

  void WriteWhatKeptItAlive() {
    const std::vector<const Event*> endless = timeline_.Marks(MarkKind::kEndless);
    if (endless.empty()) return;
    // A script's last task names it best, as the first was named before work was being recorded.
    std::map<std::string_view, std::string_view> task_of_script;
    for (const Event& task : timeline_.events()) {
      if (!task.Is(trace::Category::kTask) || task.start < endless.front()->start) continue;
      const std::span<const Event> parts = timeline_.PartsOf(task);
      const auto script = std::ranges::find_if(parts, [](const Event& part) {
        return part.Is(trace::Category::kJs) && !part.detail.empty();
      });
      if (script != parts.end()) task_of_script[script->detail] = task.name;
    }
    Phrases tasks;
    for (const auto& [script, task] : task_of_script) {
      tasks.push_back(StrCat(Name(task), " (", Name(script), ")"));
    }
    if (tasks.size() > kMaxListed) tasks.resize(kMaxListed);
    const std::vector<const Event*> frames = timeline_.Marks(MarkKind::kFramePresented);
    const bool draws = !frames.empty() && frames.back()->start > endless.front()->start;
    if (tasks.empty()) tasks.emplace_back(draws ? "an animation" : "work that runs no script");
    tasks.front().insert(0, "kept alive by ");
    Row("endless", tasks, Ink::kYellow);
  }

  void WriteLoading() {
    Phrases phrases;
    const auto add = [&](std::string_view name, std::optional<base::Duration> time) {
      if (time) phrases.push_back(StrCat(name, " at ", FormatDuration(*time)));
    };
    add("DOMContentLoaded", page_.FirstMark(MarkKind::kDomContentLoaded));
    add("load", page_.FirstMark(MarkKind::kLoad));
    add("first contentful paint", page_.FirstContentfulPaint());
    if (page_.LargestContentfulPaint() != page_.FirstContentfulPaint()) {
      add("largest", page_.LargestContentfulPaint());
    }
    Row("loading", phrases);
  }

  void WriteFrames() {
    const int64_t presented = std::ssize(page_.presented_frames());
    const int64_t dropped = std::ssize(timeline_.Marks(MarkKind::kFrameDropped));
    if (presented + dropped == 0) return;
    Row("frames",
        {StrCat(FormatNumber(presented), " presented"), StrCat(FormatNumber(dropped), " dropped")},
        dropped > 0 ? Ink::kYellow : Ink::kPlain);
  }

  void WriteMainThread() {
    WorkTotals totals;
    if (page_.main_thread()) totals.Add(timeline_.events(*page_.main_thread()));
    // Of an endless page, only the last few may have been recorded.
    if (totals.tasks == 0 || !timeline_.Marks(MarkKind::kEndless).empty()) return;
    Phrases phrases = {Count(totals.tasks, "task"), Count(totals.microtasks, "microtask"),
                       StrCat("JS ", FormatDuration(totals.js)),
                       StrCat("GUI ", FormatDuration(totals.gui))};
    if (totals.forced_layouts > 0) phrases.push_back(Count(totals.forced_layouts, "forced layout"));
    Row("main thread", phrases);
  }

  void WriteLongTasks() {
    const std::vector<LongTask> tasks = page_.LongTasks();
    if (tasks.empty()) return;
    const LongTask& longest = *std::ranges::max_element(tasks, {}, &LongTask::duration);
    Phrases phrases = {StrCat(FormatNumber(std::ssize(tasks)),
                              tasks.size() > 1 ? ", the longest " : ", of ",
                              FormatDuration(longest.duration), " (", Name(longest.name), ")")};
    if (const base::Duration blocking = page_.TotalBlockingTime(); blocking > 0ms) {
      phrases.push_back(StrCat("total blocking time ", FormatDuration(blocking)));
    }
    Row("long tasks", phrases, Ink::kYellow);
  }

  void WriteInput() {
    const std::optional<Interaction> inp = page_.Inp();
    if (!inp) return;
    const base::Duration total = inp->total();
    Row("input",
        {StrCat("INP ", FormatDuration(total), " (", Name(inp->event),
                "): ", FormatDuration(inp->input_delay), " waiting"),
         StrCat(FormatDuration(inp->processing), " in listeners"),
         StrCat(FormatDuration(inp->presentation_delay), " until the frame")},
        total > kPoorInp   ? Ink::kRed
        : total > kGoodInp ? Ink::kYellow
                           : Ink::kPlain);
  }

  void WriteTrouble() {
    if (const size_t errors = timeline_.Marks(MarkKind::kUncaughtError).size(); errors > 0) {
      Row("errors", {StrCat(FormatNumber(static_cast<int64_t>(errors)), " uncaught")}, Ink::kRed);
    }
    if (const auto full = timeline_.Marks(MarkKind::kTraceFull); !full.empty()) {
      Row("trace",
          {StrCat("full at ", FormatDuration(full.front()->start - timeline_.PageOrigin())),
           "so the tasks after that are left out"},
          Ink::kYellow);
    }
  }

  void WriteUnsupported() {
    std::map<std::string_view, std::vector<std::string_view>> things_by_kind;
    absl::flat_hash_set<std::pair<std::string_view, std::string_view>> seen;
    for (const Event* mark : timeline_.Marks(MarkKind::kUnsupported)) {
      if (seen.emplace(mark->name, mark->detail).second) {
        things_by_kind[mark->name].push_back(mark->detail);
      }
    }
    std::string_view label = "unsupported";
    for (const auto& [kind, things] : things_by_kind) {
      Phrases phrases;
      for (size_t i = 0; i < std::min(things.size(), kMaxListed); ++i)
        phrases.push_back(Name(things[i]));
      if (things.size() > kMaxListed)
        phrases.push_back(StrCat("and ", things.size() - kMaxListed, " more"));
      phrases.front() = StrCat(Name(kind), ": ", phrases.front());
      Row(std::exchange(label, ""), phrases, Ink::kYellow);
    }
  }

  // Breaks the line between phrases where it would pass the terminal's edge.
  void Row(std::string_view label, const Phrases& phrases, Ink ink = Ink::kPlain) {
    if (phrases.empty()) return;
    std::string margin = StrCat("  ", label);
    margin.resize(kLabelWidth, ' ');
    text_ += terminal_.Paint(Ink::kFaint, margin);
    int column = kLabelWidth;
    for (const std::string& phrase : phrases) {
      if (&phrase != &phrases.front()) {
        const bool fits = column + Width(phrase) + 3 <= terminal_.columns;
        text_ += fits ? ", " : ",\n" + std::string(kLabelWidth, ' ');
        column = fits ? column + 2 : kLabelWidth;
      }
      text_ += terminal_.Paint(ink, phrase);
      column += Width(phrase);
    }
    text_ += '\n';
  }

  const Timeline& timeline_;
  const Terminal& terminal_;
  const PageTiming page_;
  std::string text_;
};

}  // namespace

void WriteSummary(const Timeline& timeline, const Terminal& terminal, std::ostream& out) {
  out << Summary(timeline, terminal).Write();
}

}  // namespace analysis
