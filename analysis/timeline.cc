#include "analysis/timeline.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_join.h"
#include "base/strings.h"

namespace analysis {
namespace {

// A message is named where it is sent, and the work of handling it goes by that name.
void NameMessageHandlers(std::vector<Event>& events) {
  absl::flat_hash_map<trace::Id, Event*> unnamed;
  for (Event& event : events) {
    if (event.Is(trace::Category::kRpc) && event.name.empty()) {
      event.name = "message";
      if (event.id != 0) unnamed[event.id] = &event;
    }
  }
  for (const Event& event : events) {
    if (event.kind != Event::Kind::kPost) continue;
    if (auto found = unnamed.find(event.id); found != unnamed.end()) {
      found->second->name = event.name;
    }
  }
}

// With several tabs, a renderer is called after those that it has served: "renderer (tabs 1, 3)".
void NameRenderers(const std::vector<const Event*>& navigations, std::vector<Thread>& threads) {
  std::map<std::string_view, std::set<int64_t>> tabs_of_pid;
  for (const Event* mark : navigations) tabs_of_pid[mark->name].insert(mark->count);
  if (std::ranges::none_of(navigations, [](const Event* mark) { return mark->count > 1; })) return;
  for (Thread& thread : threads) {
    const auto tabs = tabs_of_pid.find(std::to_string(thread.pid));
    if (thread.process_name != "renderer" || tabs == tabs_of_pid.end()) continue;
    base::StrAppend(thread.process_name, tabs->second.size() == 1 ? " (tab " : " (tabs ",
                    absl::StrJoin(tabs->second, ", "), ")");
  }
}

}  // namespace

std::vector<const Event*> Timeline::Marks(trace::MarkKind kind) const {
  std::vector<const Event*> found;
  for (const Index index : marks_) {
    if (events_[index].mark == kind) found.push_back(&events_[index]);
  }
  return found;
}

base::TimePoint Timeline::PageOrigin() const {
  const std::vector<const Event*> navigations = Marks(trace::MarkKind::kNavigationStart);
  return navigations.empty() ? start_ : navigations.front()->start;
}

void TimelineBuilder::StartThread(Thread thread) {
  EndThread();
  thread.first = static_cast<Index>(timeline_.events_.size());
  timeline_.threads_.push_back(std::move(thread));
}

void TimelineBuilder::EndThread() {
  while (!open_.empty()) Close();
  if (timeline_.threads_.empty()) return;
  timeline_.threads_.back().after = static_cast<Index>(timeline_.events_.size());
}

std::string_view TimelineBuilder::Keep(std::string_view text) {
  if (text.empty()) return {};
  return *kept_.lazy_emplace(
      text, [&](const auto& construct) { construct(timeline_.texts_.emplace_back(text)); });
}

void TimelineBuilder::Add(Event event) {
  const auto index = static_cast<Index>(timeline_.events_.size());
  event.thread = static_cast<uint32_t>(timeline_.threads_.size() - 1);
  event.parent = open_.empty() ? kNone : open_.back();
  event.after = index + 1;
  if (event.kind == Event::Kind::kWork) open_.push_back(index);
  if (event.kind == Event::Kind::kMark) timeline_.marks_.push_back(index);
  timeline_.events_.push_back(event);
}

void TimelineBuilder::Close() {
  innermost().after = static_cast<Index>(timeline_.events_.size());
  open_.pop_back();
}

Timeline TimelineBuilder::Finish() && {
  EndThread();
  std::vector<Event>& events = timeline_.events_;
  NameMessageHandlers(events);
  std::ranges::stable_sort(timeline_.marks_, {}, [&](Index index) { return events[index].start; });
  NameRenderers(timeline_.Marks(trace::MarkKind::kNavigationStart), timeline_.threads_);
  if (!events.empty()) {
    timeline_.start_ = std::ranges::min_element(events, {}, &Event::start)->start;
    timeline_.end_ = std::ranges::max_element(events, {}, &Event::end)->end;
  }
  return std::move(timeline_);
}

}  // namespace analysis
