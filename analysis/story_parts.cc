#include <algorithm>

#include "analysis/folding.h"
#include "analysis/story.h"
#include "analysis/text.h"
#include "analysis/work_totals.h"
#include "base/strings.h"

namespace analysis {
namespace {

using base::StrCat;
using trace::Category;

// Parts that lie deeper are left out, so that no trace can overflow the stack.
constexpr int kMaxDepth = 12;

bool IsNumbered(const Event& work) {
  return work.Is(Category::kTask) || work.Is(Category::kMicrotask);
}

class PartTeller {
 public:
  PartTeller(const Story& story, std::vector<Row>& rows) : story_(story), rows_(rows) {}

  void TellPartsOf(const Event& work, int depth) {
    if (depth > kMaxDepth) return;
    std::vector<const Event*> parts;
    CollectParts(work, parts);
    for (const Stretch& stretch : FoldRepeats(story_.timeline, parts)) {
      if (stretch.folded) {
        TellFolded(story_, stretch.events, depth, rows_);
        continue;
      }
      for (const Event* part : stretch.events) Tell(*part, depth);
    }
  }

 private:
  // A microtask is script as a matter of course, so its JS lane gets no row of its own. Nor does
  // the step that only ties an animation frame callback to its request.
  void CollectParts(const Event& work, std::vector<const Event*>& parts) const {
    for (Index i = story_.timeline.IndexOf(work) + 1; i < work.after;) {
      const Event& part = *story_.timeline.At(i);
      const bool step_inside = (work.Is(Category::kMicrotask) && part.Is(Category::kJs)) ||
                               (part.Is(Category::kStep) && part.name == "animation frame");
      if (!step_inside && IsWorthTelling(part)) parts.push_back(&part);
      i = step_inside ? i + 1 : part.after;
    }
    // What became of a frame is the end of its task's story.
    std::ranges::stable_partition(
        parts, [](const Event* part) { return !part->Is(trace::MarkKind::kMainFrame); });
  }

  bool IsWorthTelling(const Event& part) const {
    const Causes::Links& links = story_.causes.Of(part);
    switch (part.kind) {
      case Event::Kind::kEnqueue:
        return !links.post && !links.schedule;
      case Event::Kind::kSchedule:
        // The browser sets wake-ups of its own, and takes most of them back.
        return links.work || story_.timeline.ParentOf(part)->Is(Category::kJs);
      case Event::Kind::kPost:
        // Other rows already say what the other threads are told: console lines, timers, commits.
        return links.work && (IsNumbered(*links.work) || RequestSentBy(*links.work));
      case Event::Kind::kDrop:
        return links.work || story_.timeline.ParentOf(part)->Is(Category::kJs);
      default:
        return true;
    }
  }

  // The http thread's message to the network process, which is named for the method and the URL.
  const Event* RequestSentBy(const Event& work) const {
    if (work.name != "start load") return nullptr;
    const std::span<const Event> parts = story_.timeline.PartsOf(work);
    const auto post = std::ranges::find(parts, Event::Kind::kPost, &Event::kind);
    return post == parts.end() ? nullptr : &*post;
  }

  void Tell(const Event& part, int depth) {
    if (part.kind == Event::Kind::kWork) return TellWork(part, depth);
    if (part.kind == Event::Kind::kMark) return TellMark(story_, part, depth, rows_);
    Row row = part.kind == Event::Kind::kSchedule ? DescribeSchedule(part)
              : part.kind == Event::Kind::kDrop   ? DescribeDrop(part)
                                                  : DescribeHandOver(part);
    row.label_ink = Ink::kBlue;
    row.indent = depth;
    rows_.push_back(std::move(row));
  }

  void TellWork(const Event& work, int depth) {
    Row row{.text = Printable(work.name),
            .note = Printable(work.detail),
            .duration = work.duration(),
            .indent = depth};
    if (work.Is(Category::kJs) || work.Is(Category::kGui)) {
      const bool is_js = work.Is(Category::kJs);
      row.label = is_js ? "JS" : "GUI";
      row.label_ink = is_js ? Ink::kYellow : Ink::kMagenta;
      if (IsForced(work)) row.text_ink = Ink::kRed;
    } else if (work.Is(Category::kMicrotask)) {
      row.label = story_.tasks.Number(work);
      row.label_ink = Ink::kCyan;
      if (work.count > 1) {
        row.text = StrCat("and ", FormatNumber(work.count - 1), " more");
        row.note = "recorded as one";
      }
    }
    rows_.push_back(std::move(row));
    TellPartsOf(work, depth + 1);
  }

  Row DescribeHandOver(const Event& event) const {
    const Event* work = story_.causes.Of(event).work;
    if (const Event* request = work ? RequestSentBy(*work) : nullptr) {
      return {.label = "requests",
              .text = Printable(request->name),
              .note = "through the http thread and the network process"};
    }
    if (!work || !IsNumbered(*work)) {
      return {.label = "queues",
              .text = StrCat("a task (", Printable(event.name), ")"),
              .note = "which never runs"};
    }
    Row row{.label = "queues", .text = story_.tasks.Title(*work)};
    if (work->Is(Category::kMicrotask)) row.note = Printable(work->detail);
    if (work->thread != event.thread) row.note = "on " + FullName(story_.timeline.ThreadOf(*work));
    return row;
  }

  Row DescribeSchedule(const Event& schedule) const {
    const Event* work = story_.causes.Of(schedule).work;
    if (!work || !IsNumbered(*work)) {
      return {.label = "sets", .text = Printable(schedule.name), .note = "which never runs"};
    }
    return {.label = "sets",
            .text = story_.tasks.Title(*work),
            .note = "due at " + story_.sheet.FormatTime(schedule.other_time)};
  }

  Row DescribeDrop(const Event& drop) const {
    const Causes::Links& links = story_.causes.Of(drop);
    if (links.work && IsNumbered(*links.work)) {
      return {
          .label = "moves", .text = story_.tasks.Title(*links.work), .note = "out of its queue"};
    }
    const Event* asked = links.schedule ? links.schedule : links.post;
    return {.label = "cancels", .text = asked ? Printable(asked->name) : "a queued task"};
  }

  const Story& story_;
  std::vector<Row>& rows_;
};

}  // namespace

void TellParts(const Story& story, const Event& task, std::vector<Row>& rows) {
  PartTeller(story, rows).TellPartsOf(task, 0);
}

}  // namespace analysis
