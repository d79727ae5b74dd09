#pragma once

#include <string_view>

#include "base/trace.h"

namespace base {

class Lane;

// Suspends the lane that has the thread, if any, so that a trace::Slice may span several lanes.
class BetweenLanes {
 public:
  BetweenLanes();
  BetweenLanes(const BetweenLanes&) = delete;
  BetweenLanes& operator=(const BetweenLanes&) = delete;
  ~BetweenLanes();

 private:
  Lane* suspended_;
};

// A thread with an event loop does two kinds of work, and never both at once: JS, and GUI (parse,
// style, layout, paint). Each kind needs its lane. Taking a lane suspends the one that has the
// thread until the scope ends, as when a script reads offsetWidth or the parser meets a script.
//
// Lanes do not nest in the trace: the suspended one's record ends, and a new one starts when it
// resumes. So a trace::Slice must not begin inside a lane and span the taking of another.
//
// Functions that enter the engine take a `const JsLane&`, and the stages of the rendering
// pipeline a `const GuiLane&`. Nothing else writes `js` and `gui` records.
class Lane {
 public:
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;

  // Aborts if a lane of the other kind has the thread.
  void CheckHasThread() const;

 protected:
  // `name` and `detail` must outlive the lane.
  Lane(trace::Category kind, std::string_view name, std::string_view detail);
  ~Lane();

 private:
  friend class BetweenLanes;
  void TakeThread();

  BetweenLanes suspension_;
  trace::Category kind_;
  std::string_view name_;
  std::string_view detail_;
};

class JsLane : public Lane {
 public:
  explicit JsLane(std::string_view name, std::string_view detail = {})
      : Lane(trace::Category::kJs, name, detail) {}
};

class GuiLane : public Lane {
 public:
  explicit GuiLane(std::string_view name, std::string_view detail = {})
      : Lane(trace::Category::kGui, name, detail) {}
};

}  // namespace base
