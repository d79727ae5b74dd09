#include "gpu_proc/vsync_source.h"

#include "base/costs.h"
#include "proto/settings.pb.h"

namespace gpu {
namespace {

// Chromium: the GPU process keeps the last third of each interval for composing.
base::Duration TimeForRenderer(base::Duration interval) { return interval * 2 / 3; }

// A real display was on long before the page came, so a seed says how long ago its last vsync was.
// Steps of the golden ratio spread any number of seeds evenly, and leave seed 0 at zero.
base::Duration PhaseOf(uint64_t seed, base::Duration interval) {
  constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  return base::Scale(interval, static_cast<double>((seed * kGoldenRatio) >> 11) * 0x1p-53);
}

}  // namespace

VsyncSource::VsyncSource(base::Process& process, base::TaskRunner& runner,
                         std::function<void(const Vsync&)> on_vsync)
    : process_(process),
      interval_(
          base::FromMilliseconds(1000 / process.options().settings().display().refresh_rate())),
      on_vsync_(std::move(on_vsync)),
      alarm_(runner.MakeAlarm("vsync", [this] { Tick(/*unless_past_deadline=*/false); })) {}

void VsyncSource::SetWanted(bool wanted) {
  if (wanted == static_cast<bool>(ticking_)) return;
  if (!wanted) {
    alarm_->Cancel();
    ticking_ = {};
    return;
  }
  ticking_ = base::KeepAlive(process_.activity());
  // The display is switched on by the first request, so the first frame need not wait.
  if (!latest_) {
    latest_ = process_.clock().Now() - interval_ - PhaseOf(process_.options().seed(), interval_);
  }
  // Chromium: a page that wakes between two vsyncs is sent the one that it missed.
  Tick(/*unless_past_deadline=*/true);
}

void VsyncSource::Tick(bool unless_past_deadline) {
  const base::TimePoint now = process_.clock().Now();
  const int64_t passed = (now - *latest_) / interval_;
  const base::TimePoint time = *latest_ + passed * interval_;
  const Vsync vsync = {time, time + TimeForRenderer(interval_), interval_};
  latest_ = time;
  alarm_->Set(time + interval_);
  if (passed > 0 && !(unless_past_deadline && now >= vsync.deadline)) on_vsync_(vsync);
}

}  // namespace gpu
