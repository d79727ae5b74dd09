#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>

#include "analysis/terminal.h"
#include "browser_proc/shell.h"
#include "cli/arguments.h"
#include "proto/browser.pb.h"

namespace cli {

// Shows a run on standard output and standard error.
class TerminalShell : public browser::Shell {
 public:
  explicit TerminalShell(const RunArguments& arguments);

  void Print(const proto::ConsoleMessage& message) override;
  void SaveFrame(const proto::FilmstripFrame& frame) override;
  void Finish(const proto::RunOutcome& outcome) override;

  // Blocks until Finish, and flushes standard output meanwhile: at once after a single line, and
  // in large pieces while lines pour in.
  proto::RunOutcome AwaitOutcome();

 private:
  const RunArguments& arguments_;
  analysis::Terminal errors_;
  int frames_ = 0;
  std::optional<std::string> frame_error_;

  std::mutex mutex_;
  std::condition_variable changed_;
  bool unflushed_ = false;
  std::optional<proto::RunOutcome> outcome_;
};

}  // namespace cli
