#include "analysis/causes.h"

#include <algorithm>

namespace analysis {
namespace {

// More than any real route has. It ends the walk where work keeps posting itself.
constexpr size_t kMaxRouteLength = 8;

}  // namespace

Causes::Causes(const Timeline& timeline) : timeline_(timeline) {
  for (const Event& event : timeline.events()) {
    if (event.id == 0) continue;
    switch (event.kind) {
      case Event::Kind::kWork:
        links_[event.id].work = &event;
        break;
      case Event::Kind::kPost:
        links_[event.id].post = &event;
        break;
      case Event::Kind::kSchedule:
        links_[event.id].schedule = &event;
        break;
      case Event::Kind::kDrop:
        links_[event.id].drop = &event;
        break;
      case Event::Kind::kEnqueue:
        // A task that moves to another queue has been waiting since it joined the first.
        if (Links& links = links_[event.id]; !links.enqueue) links.enqueue = &event;
        break;
      case Event::Kind::kMark:  // A mark's id numbers something else, such as a frame.
        break;
    }
  }
}

const Causes::Links& Causes::Of(const Event& event) const {
  static constexpr Links kUnlinked;
  const auto found = links_.find(event.id);
  return found == links_.end() ? kUnlinked : found->second;
}

const Event* Causes::PostThatLedTo(const Event& post) const {
  if (TaskAround(post)) return nullptr;
  for (const Event* work = timeline_.ParentOf(post); work; work = timeline_.ParentOf(*work)) {
    if (const Event* earlier = Of(*work).post) return earlier;
  }
  return nullptr;
}

std::vector<const Event*> Causes::Route(const Event& work) const {
  std::vector<const Event*> route;
  const int pid = timeline_.ThreadOf(work).pid;
  for (const Event* post = Of(work).post; post && route.size() < kMaxRouteLength;
       post = PostThatLedTo(*post)) {
    // What this thread once asked of another is not part of the way back.
    if (post->thread == work.thread && !route.empty()) break;
    route.push_back(post);
    if (timeline_.ThreadOf(*post).pid != pid) break;
  }
  std::ranges::reverse(route);
  return route;
}

base::TimePoint Causes::ReadyAt(const Event& task) const {
  const Links& links = Of(task);
  base::TimePoint ready = task.start;
  if (links.enqueue) ready = std::min(ready, links.enqueue->start);
  if (links.post) ready = std::min(ready, links.post->start);
  if (links.schedule) {
    ready = std::min(task.start, std::max(links.schedule->start, links.schedule->other_time));
  }
  return ready;
}

const Event* Causes::TaskAround(const Event& event) const {
  const Event* work = timeline_.ParentOf(event);
  while (work && !work->Is(trace::Category::kTask)) work = timeline_.ParentOf(*work);
  return work;
}

}  // namespace analysis
