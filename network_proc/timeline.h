#pragma once

#include <functional>
#include <map>
#include <memory>

#include "base/closure.h"
#include "base/time.h"

namespace network {

// The network's future, as a list of steps in order of time. It has no thread and reads no clock:
// the role moves it along with the run's clock, and a test with whatever times it likes.
class Timeline {
 public:
  // During a step this is the moment for which it was planned, so that on the real clock a late
  // wake-up does not push back all that follows.
  base::TimePoint now() const { return now_; }
  base::TimePoint next() const { return steps_.empty() ? base::kNever : steps_.begin()->first; }

  void RunUntil(base::TimePoint time);

  // How long a server is to hold up one request, where the run's clock has a say in that.
  std::function<base::Duration()> draw_request_delay = [] { return base::Duration(); };

 private:
  friend class Steps;
  struct Step {
    std::weak_ptr<void> owner;
    base::Closure run;
  };

  base::TimePoint now_;
  std::multimap<base::TimePoint, Step> steps_;
};

// One object's steps on a timeline. Those that have not run go with it.
class Steps {
 public:
  explicit Steps(Timeline& timeline) : timeline_(timeline) {}

  base::TimePoint now() const { return timeline_.now(); }

  // Never runs `step` inline. Steps of one moment run in the order given.
  void After(base::Duration delay, base::Closure step);
  void Soon(base::Closure step) { After({}, std::move(step)); }

 private:
  Timeline& timeline_;
  std::shared_ptr<void> alive_ = std::make_shared<bool>();
};

}  // namespace network
