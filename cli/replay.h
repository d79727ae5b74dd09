#pragma once

#include "analysis/timeline.h"
#include "cli/arguments.h"
#include "proto/browser.pb.h"
#include "proto/settings.pb.h"

namespace proto {
class Trace;
}

namespace cli {

// What a trace needs so that its run can be replayed, for Timeline::set_recording.
std::string MakeRecording(proto::RunOptions options, const proto::RunPlan& plan, bool on_real_clock,
                          const proto::Trace& trace, const analysis::Timeline& timeline,
                          uint64_t console_messages);

// --replay.
class Replay {
 public:
  // Reads the trace, and fills in the arguments that it decides. Throws BadInput if the trace will
  // not do, or if the page or the options are no longer those of the recorded run.
  explicit Replay(RunArguments& arguments);

  const proto::RunOptions& options() const { return options_; }
  const proto::RunPlan& plan() const { return plan_; }
  // A run that was cut off did more than it showed.
  uint64_t console_messages() const { return console_messages_; }

  // Complains if the replay did not do what the recorded run did.
  void Check(const analysis::Timeline& replayed, proto::RunOutcome& outcome) const;

 private:
  void Read();
  void CheckOptions(const RunArguments& arguments) const;
  void CheckPage(const RunArguments& arguments) const;
  void PlanActions();
  void SetOptions(const RunArguments& arguments);

  std::string path_;
  analysis::Timeline recorded_;
  proto::RunOptions options_;
  proto::RunPlan plan_;
  uint64_t console_messages_ = 0;
};

}  // namespace cli
