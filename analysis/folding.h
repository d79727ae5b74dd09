#pragma once

#include <span>
#include <vector>

#include "analysis/timeline.h"

namespace analysis {

// Some neighbours in a list of events.
struct Stretch {
  std::span<const Event* const> events;
  // They only repeat what has been told, so one line can sum them up.
  bool folded = false;
};

// Cuts a list into stretches to tell and stretches to fold. Events are alike when the same code
// does the same kinds of thing, whatever numbers it prints, and neither or both are slow. The first
// few of each kind are told, as are short repeats and the last of a long one.
std::vector<Stretch> FoldRepeats(const Timeline& timeline, std::span<const Event* const> events);

}  // namespace analysis
