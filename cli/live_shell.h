#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "browser_proc/browser_role.h"
#include "cli/terminal_shell.h"

namespace cli {

// `run --live`, for a program that shows the run to its user: actions come on standard input, and
// what changed goes to standard output as lines of JSON. docs/viewer.md has the format.
class LiveShell : public TerminalShell {
 public:
  using TerminalShell::TerminalShell;

  // Starts reading and writing. The end of the input ends the run.
  void Attend(browser::LiveRun& run);

  void Print(const proto::ConsoleMessage& message) override;
  void SaveFrame(const proto::FilmstripFrame& frame) override;
  void ShowState(const proto::BrowserState& state) override;

 private:
  // The browser's thread only leaves its news here, so a slow reader cannot hold it up.
  struct News {
    std::vector<proto::ConsoleMessage> console;
    int lines_left_out = 0;
    std::string png;
    proto::BrowserState state;
  };

  void ReadActions(browser::LiveRun& run);
  [[noreturn]] void WriteNews();

  size_t size_of_frames_ = 0;
  std::mutex news_mutex_;
  std::condition_variable has_news_;
  News news_;
  bool is_news_fresh_ = false;
};

}  // namespace cli
