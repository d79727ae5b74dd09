#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "base/process.h"

namespace gpu {

struct Vsync {
  base::TimePoint time;
  base::TimePoint deadline;
  base::Duration interval;
};

// The display's heartbeat. It ticks only while it is wanted, so an idle page wakes no thread.
class VsyncSource {
 public:
  VsyncSource(base::Process& process, base::TaskRunner& runner,
              std::function<void(const Vsync&)> on_vsync);

  void SetWanted(bool wanted);

 private:
  // Reports the latest vsync unless it is used up, and waits for the next.
  void Tick(bool unless_past_deadline);

  base::Process& process_;
  base::Duration interval_;
  std::function<void(const Vsync&)> on_vsync_;
  std::unique_ptr<base::Alarm> alarm_;
  base::KeepAlive ticking_;
  // All vsyncs are a whole number of intervals from this one.
  std::optional<base::TimePoint> latest_;
};

}  // namespace gpu
