#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

#include "analysis/terminal.h"
#include "browser_proc/profile.h"
#include "browser_proc/shell.h"
#include "cli/arguments.h"
#include "proto/browser.pb.h"
#include "viewer/recording.h"

namespace cli {

// Shows a run on standard output and standard error.
class TerminalShell : public browser::Shell {
 public:
  explicit TerminalShell(const RunArguments& arguments);

  // Opens --profile, and gives the plan what it holds. Throws BadInput.
  void OpenProfile(proto::RunPlan& plan);
  // Has --keep-open print the processes, once they are launched, and then each later one.
  void AnnounceProcesses(std::function<std::string()> list) { list_children_ = std::move(list); }

  // For a replay, which may go on a little longer than the recorded run was heard.
  void ShowAtMost(uint64_t messages) { most_messages_ = messages; }
  uint64_t messages_shown() const { return std::min(messages_, most_messages_); }

  void Print(const proto::ConsoleMessage& message) override;
  void SaveFrame(const proto::FilmstripFrame& frame) override;
  void ShowState(const proto::BrowserState& state) override;
  void SaveStorage(const proto::StoredData& changes) override;
  void Finish(const proto::RunOutcome& outcome) override;

  // Blocks until Finish, and flushes standard output meanwhile: at once after a single line, and
  // in large pieces while lines pour in.
  proto::RunOutcome AwaitOutcome();

  // The frames for --report.
  const proto::Extras& kept_frames() const { return frame_keeper_.extras(); }

 protected:
  const RunArguments& arguments_;

 private:
  viewer::FrameKeeper frame_keeper_;
  analysis::Terminal errors_;
  uint64_t messages_ = 0;
  uint64_t most_messages_ = UINT64_MAX;
  int frames_ = 0;
  std::optional<std::string> frame_error_;
  std::function<std::string()> list_children_;
  proto::BrowserState state_;

  std::mutex profile_mutex_;
  std::optional<browser::Profile> profile_;
  // The changes that could not be saved yet, and why.
  proto::StoredData unsaved_;
  absl::Status profile_error_;

  std::mutex mutex_;
  std::condition_variable changed_;
  bool unflushed_ = false;
  std::optional<proto::RunOutcome> outcome_;
};

}  // namespace cli
