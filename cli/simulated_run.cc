#include "cli/simulated_run.h"

#include <ctime>

#include "absl/strings/str_format.h"
#include "base/exit_status.h"
#include "proto/browser.pb.h"

namespace cli {
namespace {

constexpr std::chrono::milliseconds kUnchargedWorthMention(500);

}  // namespace

SimulatedRun::SimulatedRun(const proto::RunOptions& options, proto::RunPlan plan,
                           const Roles& roles, std::span<std::byte> trace_memory,
                           browser::Shell& shell)
    : world_(options, trace_memory),
      steps_hide_stretches_(options.record_steps() && options.has_seed() && !options.has_replay()) {
  for (const auto& [kind, start_role] : roles) world_.SetRole(kind, start_role);
  // Without a seed all work is charged what it takes, and this process has just started as a
  // renderer does: loaded its libraries, listed the fonts and opened its channel.
  if (!options.has_seed() && !options.has_replay()) {
    world_.set_launch_time(std::chrono::microseconds(std::clock()));
  }
  if (options.has_replay()) {
    world_.At(world_.clock().Now() + base::Duration(plan.time_limit()),
              [this] { browser_->Interrupt("the recording ends here"); });
    plan.clear_time_limit();
  } else if (!plan.has_time_limit()) {
    world_.WhenEndless([this] {
      was_endless_ = true;
      browser_->Interrupt("the page seems endless");
    });
  }
  auto role =
      browser::StartRole(world_.process(base::kBrowserProcess), world_, std::move(plan), shell);
  browser_ = role.get();
  world_.Adopt(std::move(role));
}

void SimulatedRun::AddCaveats(proto::RunOutcome& outcome) const {
  if (was_endless_) {
    outcome.set_exit_status(static_cast<int>(base::ExitStatus::kCrashed));
    outcome.add_complaints(
        "the page was still busy after endless.page_time and endless.steps, so it was stopped; "
        "say how long it is to run with --for");
  }
  const base::simulated::MeterReport& report = world_.meter_report();
  if (report.measured_stretches > 0) {
    outcome.add_complaints(absl::StrFormat(
        "note: long computation was charged the time that it really took (%d %s), so this run "
        "may not repeat exactly",
        report.measured_stretches, report.measured_stretches == 1 ? "stretch" : "stretches"));
  }
  if (steps_hide_stretches_) {
    if (report.uncharged < base::simulated::Meter::kLongStretch) return;
    outcome.add_complaints(
        "note: while steps are recorded, long computation takes no page time; if that matters, "
        "--replay a trace that was made without them");
  } else if (report.uncharged > kUnchargedWorthMention) {
    outcome.add_complaints(absl::StrFormat(
        "note: with --seed, about %.0f ms of computation took no page time; leave --seed out to "
        "measure it",
        base::ToMilliseconds(report.uncharged)));
  }
}

}  // namespace cli
