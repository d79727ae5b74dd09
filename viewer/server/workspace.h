#pragma once

#include <memory>
#include <string>
#include <vector>

#include "proto/viewer.pb.h"
#include "viewer/files.h"
#include "viewer/server/command.h"

namespace viewer {

// Whether a program may change this setting. The others are the server's limits.
bool MayBeSet(std::string_view setting);

// A pasted program in a folder of its own, and the commands that run it. All that confines the
// program is here: what it can read, whether it has a network, and how much memory it gets.
class Workspace {
 public:
  // Throws Problem if the program asks for what it may not have.
  Workspace(proto::Program program, bool allow_network);

  const proto::Program& program() const { return program_; }

  // `browsersim VERB` on the program, with more options.
  std::shared_ptr<Command> Start(std::string verb, const std::vector<std::string>& options) const;

  // The options that make a run write what Recording reads.
  std::vector<std::string> RecordingOptions() const;
  // Throws Problem, with the command's complaints, if the run never began.
  std::string Recording(const Command& command, bool cut_off) const;
  // Replaces the trace with that of its replay, which has the steps of script too. If the replay is
  // stopped or goes astray, the trace stays.
  void AddSteps(absl::FunctionRef<bool()> may_go_on) const;

 private:
  std::filesystem::path root() const { return folder_.path() / "program"; }
  std::filesystem::path trace_path() const { return folder_.path() / "trace.json"; }
  std::filesystem::path frames_path() const { return folder_.path() / "frames"; }

  const proto::Program program_;
  const bool allow_network_;
  const TemporaryFolder folder_;
};

// Says why a command gave no result.
Problem FailureOf(const Command& command);

}  // namespace viewer
