#include "network_proc/timeline.h"

#include <algorithm>

namespace network {

void Timeline::RunUntil(base::TimePoint time) {
  while (!steps_.empty() && next() <= time) {
    auto entry = steps_.extract(steps_.begin());
    now_ = entry.key();
    if (!entry.mapped().owner.expired()) entry.mapped().run();
  }
  now_ = std::max(now_, time);
}

void Steps::After(base::Duration delay, base::Closure step) {
  timeline_.steps_.emplace(now() + delay, Timeline::Step{alive_, std::move(step)});
}

}  // namespace network
