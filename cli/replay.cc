#include "cli/replay.h"

#include <algorithm>

#include "analysis/chrome_trace.h"
#include "analysis/first_difference.h"
#include "analysis/recording.h"
#include "base/settings.h"
#include "browser_proc/action_parser.h"
#include "cli/changed_code.h"
#include "cli/files.h"
#include "cli/outputs.h"
#include "cli/plan.h"
#include "proto/replay.pb.h"

namespace cli {
namespace {

using trace::MarkKind;

// Raise it when a tape of the version before would be played wrongly.
constexpr std::string_view kRecordingVersion = "1";
// What the simulated browser takes from its start to that of the navigation.
constexpr std::chrono::microseconds kTimeToNavigate(20);
// A replay may fall this far behind the recorded times, as when a frame misses its vsync.
constexpr std::chrono::milliseconds kLongestLag(100);

}  // namespace

std::string MakeRecording(proto::RunOptions options, const proto::RunPlan& plan, bool on_real_clock,
                          const proto::Trace& trace, const analysis::Timeline& timeline,
                          uint64_t console_messages) {
  analysis::GatherTapes(trace, options);
  proto::RunOptions::Replay& replay = *options.mutable_replay();
  replay.set_was_on_real_clock(on_real_clock || replay.was_on_real_clock());
  replay.set_start_time(base::ToWire(timeline.PageOrigin() - kTimeToNavigate));
  proto::RunPlan kept;
  *kept.mutable_urls() = plan.urls();
  *kept.mutable_profile() = plan.profile();
  kept.set_working_directory(plan.working_directory());

  proto::Recording recording;
  recording.set_version(std::string(kRecordingVersion));
  recording.set_options(analysis::SerializeRepeatably(options));
  recording.set_plan(analysis::SerializeRepeatably(kept));
  recording.set_console_messages(console_messages);
  return analysis::Pack(recording);
}

Replay::Replay(RunArguments& arguments) : path_(*arguments.replay) {
  Read();
  if (arguments.node_loop() && !options_.node_loop()) {
    throw BadInput(path_, " was not recorded with --loop node");
  }
  if (arguments.profile) throw BadInput("--replay takes no --profile: the trace has the storage");
  arguments.clock = "virtual";
  arguments.loop = options_.node_loop() ? "node" : "browser";
  CheckOptions(arguments);
  PlanActions();
  if (!arguments.page.empty()) CheckPage(arguments);
  SetOptions(arguments);

  const std::vector<const analysis::Event*> ends = recorded_.Marks(MarkKind::kRunEnd);
  const base::TimePoint end = ends.empty() ? recorded_.end() : ends.front()->start;
  plan_.set_time_limit((end - recorded_.PageOrigin() + kLongestLag).count());
  plan_.set_take_screenshot(arguments.screenshot.has_value());
  plan_.set_record_filmstrip(arguments.wants_frames());
}

void Replay::Read() {
  std::ifstream file = OpenInput(path_);
  absl::StatusOr<analysis::Timeline> timeline = analysis::ReadChromeTrace(file);
  if (!timeline.ok()) throw BadInput(path_, ": ", timeline.status().message());
  recorded_ = std::move(*timeline);
  if (!recorded_.Marks(MarkKind::kTraceFull).empty()) {
    throw BadInput(path_, " cannot be replayed: the trace was full before the run ended");
  }
  proto::Recording recording;
  proto::RunPlan plan;
  if (!analysis::Unpack(recorded_.recording(), recording) || recording.version().empty() ||
      !options_.ParseFromString(recording.options()) || !plan.ParseFromString(recording.plan()) ||
      plan.urls().empty()) {
    throw BadInput(path_, " cannot be replayed: its otherData.replay is missing or damaged");
  }
  if (recording.version() != kRecordingVersion) {
    throw BadInput(path_, " was recorded by another version of browsersim");
  }
  // No folder is taken from a trace, so one that someone else made can read no file.
  *plan_.mutable_urls() = plan.urls();
  *plan_.mutable_profile() = plan.profile();
  plan_.set_working_directory(plan.working_directory());
  console_messages_ = recording.console_messages();
}

// They need not be given again, and may not be changed.
void Replay::CheckOptions(const RunArguments& arguments) const {
  const proto::RunOptions given = MakeOptions(arguments);
  if (given.has_seed() && (!options_.has_seed() || given.seed() != options_.seed())) {
    throw BadInput(path_, " was not recorded with --seed ", *arguments.seed);
  }
  for (const std::string& assignment : ExpandSettings(arguments)) {
    proto::Settings changed = options_.settings();
    const std::string_view text = assignment;
    base::Assign(changed, {&text, 1}).IgnoreError();
    if (changed.SerializeAsString() != options_.settings().SerializeAsString()) {
      throw BadInput(path_, " was not recorded with --set ", assignment);
    }
  }
}

void Replay::CheckPage(const RunArguments& arguments) const {
  const proto::RunPlan given = MakePlan(arguments);
  // A Node script is known by its path, and may have been moved along with its folder.
  const auto name = [](const std::string& url) { return url.substr(url.rfind('/') + 1); };
  if (!std::ranges::equal(given.urls(), plan_.urls(), {}, name, name)) {
    throw BadInput(path_, " is a run of ", plan_.urls(0), ", not of ", arguments.page);
  }
  for (const proto::Action& action : plan_.actions()) {
    if (arguments.actions &&
        !std::ranges::count(given.actions(), action.text(), &proto::Action::text)) {
      throw BadInput(*arguments.actions, " has changed: it no longer has `", action.text(), "`");
    }
  }
  if (const auto change = FindChangedCode(options_, plan_, given)) {
    throw BadInput("the page has changed since ", path_, " was recorded. ", *change,
                   "\nTo replay the page as it was, leave out its name.");
  }
}

// From the trace, which also has those of a live user, and when each was really played.
void Replay::PlanActions() {
  for (const analysis::Event* mark : recorded_.Marks(MarkKind::kAction)) {
    const base::Duration time = std::max(mark->start - recorded_.PageOrigin(), base::Duration());
    const auto actions =
        browser::ParseActions(base::StrCat("nav+", time.count(), "ns ", mark->detail), path_);
    if (!actions.ok()) throw BadInput(base::FromAbsl(actions.status().message()));
    for (const proto::Action& action : *actions) *plan_.add_actions() = action;
  }
}

void Replay::SetOptions(const RunArguments& arguments) {
  proto::RunOptions options = MakeOptions(arguments);
  *options.mutable_settings() = options_.settings();
  // The real clock has no prices of its own, and the other threads need some.
  if (options_.settings().cost().task() == 0) {
    const std::string_view native = "cost.profile=native";
    *options.mutable_settings()->mutable_cost() = base::MakeSettings({&native, 1}, true)->cost();
  }
  if (options_.has_seed()) options.set_seed(options_.seed());
  *options.mutable_stalls() = options_.stalls();
  *options.mutable_replay() = std::move(*options_.mutable_replay());
  options.set_record_work(true);
  options_ = std::move(options);
}

void Replay::Check(const analysis::Timeline& replayed, proto::RunOutcome& outcome) const {
  const std::vector<const analysis::Event*> ends = replayed.Marks(MarkKind::kRunEnd);
  if (!ends.empty() && ends.front()->detail == "it was interrupted") return;
  if (const auto difference = analysis::FindFirstDifference(recorded_, replayed)) {
    AddOutputFailure(outcome, "the replay parts from " + path_ + ": " + *difference);
  }
}

}  // namespace cli
