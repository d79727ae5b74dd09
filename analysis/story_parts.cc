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
  // A microtask is script as a matter of course, so its JS lane gets no row of its own.
  void CollectParts(const Event& work, std::vector<const Event*>& parts) const {
    for (Index i = story_.timeline.IndexOf(work) + 1; i < work.after;) {
      const Event& part = *story_.timeline.At(i);
      const bool step_inside = work.Is(Category::kMicrotask) && part.Is(Category::kJs);
      if (!step_inside && IsWorthTelling(part)) parts.push_back(&part);
      i = step_inside ? i + 1 : part.after;
    }
  }

  bool IsWorthTelling(const Event& part) const {
    const Causes::Links& links = story_.causes.Of(part);
    switch (part.kind) {
      case Event::Kind::kEnqueue:
        return !links.post && !links.schedule;
      case Event::Kind::kPost:
        return links.work && !IsHousekeeping(*links.work);
      default:
        return true;
    }
  }

  // Other rows already say what these threads are told: console lines, timers, commits.
  bool IsHousekeeping(const Event& work) const {
    const Thread& thread = story_.timeline.ThreadOf(work);
    return thread.process_name.starts_with("browser") || thread.name == "timer" ||
           thread.name == "compositor";
  }

  void Tell(const Event& part, int depth) {
    switch (part.kind) {
      case Event::Kind::kWork:
        return TellWork(part, depth);
      case Event::Kind::kMark:
        return TellMark(story_, part, depth, rows_);
      case Event::Kind::kEnqueue:
      case Event::Kind::kPost:
        return TellEffect(DescribeHandOver(part), depth);
      case Event::Kind::kSchedule:
        return TellEffect(StrCat("sets ", Printable(part.name), DescribeFate(part)), depth);
      case Event::Kind::kDrop:
        return TellEffect(DescribeDrop(part), depth);
    }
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
      row.label = "microtask";
      row.label_ink = Ink::kCyan;
      if (work.count > 1) row.note = StrCat(Count(work.count, "microtask"), ", recorded as one");
    }
    rows_.push_back(std::move(row));
    TellPartsOf(work, depth + 1);
  }

  void TellEffect(std::string text, int depth) {
    rows_.push_back({.text = std::move(text), .text_ink = Ink::kBlue, .indent = depth});
  }

  std::string DescribeHandOver(const Event& event) const {
    const Event* work = story_.causes.Of(event).work;
    if (!work) return StrCat("queues a task on \"", Printable(event.name), "\" that never runs");
    if (work->Is(Category::kMicrotask))
      return StrCat("queues a microtask: ", Printable(work->name));
    const std::string place =
        work->thread == event.thread ? "" : " on " + FullName(story_.timeline.ThreadOf(*work));
    if (work->Is(Category::kTask)) return StrCat("queues ", story_.tasks.Title(*work), place);
    return StrCat("starts \"", Printable(work->name), "\"", place);
  }

  std::string DescribeFate(const Event& schedule) const {
    const Event* work = story_.causes.Of(schedule).work;
    if (!work || !work->Is(Category::kTask)) return ", which never runs";
    return StrCat(", which will be ", story_.tasks.Number(*work));
  }

  std::string DescribeDrop(const Event& drop) const {
    const Causes::Links& links = story_.causes.Of(drop);
    if (links.work && links.work->Is(Category::kTask)) {
      return StrCat("moves ", story_.tasks.Title(*links.work), " out of its queue");
    }
    return StrCat("cancels ", links.schedule ? Printable(links.schedule->name) : "a queued task");
  }

  const Story& story_;
  std::vector<Row>& rows_;
};

}  // namespace

void TellParts(const Story& story, const Event& task, std::vector<Row>& rows) {
  PartTeller(story, rows).TellPartsOf(task, 0);
}

}  // namespace analysis
