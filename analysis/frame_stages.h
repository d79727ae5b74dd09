#pragma once

#include <string>
#include <vector>

#include "analysis/timeline.h"

namespace analysis {

// The work on a frame after the main thread has committed it.
class FrameStages {
 public:
  struct Part {
    std::string_view who;
    std::string_view what;
    std::string note;
    base::Duration duration{};
  };

  explicit FrameStages(const Timeline& timeline);

  // From a main frame's mark to the mark of its presentation, in the order of the pipeline.
  std::vector<Part> Between(const Event& main_frame, const Event& presented) const;

 private:
  const Timeline& timeline_;
  // In order of time.
  std::vector<const Event*> work_;
};

}  // namespace analysis
