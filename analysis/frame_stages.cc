#include "analysis/frame_stages.h"

#include <algorithm>
#include <array>

#include "analysis/text.h"

namespace analysis {
namespace {

struct Stage {
  std::string_view name;
  // Which part it is told in.
  size_t part;
};
constexpr auto kStages = std::to_array<Stage>(
    {{"tile", 0}, {"raster", 1}, {"activate", 2}, {"submit", 2}, {"compose", 3}, {"present", 3}});

const Stage* StageOf(const Event& event) {
  // A page can name a task, but not these kinds of work.
  if (!event.Is(trace::Category::kThreadWork) && !event.Is(trace::Category::kStep)) return nullptr;
  const auto* found = std::ranges::find(kStages, event.name, &Stage::name);
  return found == kStages.end() ? nullptr : found;
}

}  // namespace

FrameStages::FrameStages(const Timeline& timeline) : timeline_(timeline) {
  for (const Event& event : timeline.events()) {
    if (StageOf(event)) work_.push_back(&event);
  }
  std::ranges::stable_sort(work_, {}, &Event::start);
}

std::vector<FrameStages::Part> FrameStages::Between(const Event& main_frame,
                                                    const Event& presented) const {
  std::vector<Part> parts = {{"compositor", "tile"},
                             {"raster", "raster"},
                             {"compositor", "activate, submit"},
                             {"GPU", "compose, present"}};
  int64_t tiles = 0;
  for (auto next = std::ranges::lower_bound(work_, main_frame.start, {}, &Event::start);
       next != work_.end() && (*next)->start <= presented.start; ++next) {
    const Event& work = **next;
    const bool is_of_frame = work.thread == presented.thread ||
                             timeline_.ThreadOf(work).pid == timeline_.ThreadOf(main_frame).pid;
    if (!is_of_frame) continue;
    Part& part = parts[StageOf(work)->part];
    part.duration += work.duration();
    if (work.name == "raster") part.note = Count(++tiles, "tile");
    if (!work.detail.empty()) part.note = work.detail;
  }
  if (tiles == 0) parts[1].note = "no tile is new";
  return parts;
}

}  // namespace analysis
