#include "cli/terminal_shell.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "cli/files.h"
#include "cli/outputs.h"

namespace cli {
namespace {

constexpr std::chrono::milliseconds kFlushPeriod(5);
constexpr size_t kOutputBufferSize = size_t{64} << 10;

void Write(const std::string& text, std::FILE* stream) {
  std::fwrite(text.data(), 1, text.size(), stream);
}

}  // namespace

TerminalShell::TerminalShell(const RunArguments& arguments)
    : arguments_(arguments), errors_(analysis::Terminal::Of(STDERR_FILENO)) {
  static std::array<char, kOutputBufferSize> buffer;
  std::setvbuf(stdout, buffer.data(), _IOFBF, buffer.size());
}

void TerminalShell::OpenProfile(proto::RunPlan& plan) {
  if (!arguments_.profile) return;
  if (arguments_.profile->empty()) throw BadInput("--profile needs the name of a folder");
  auto opened = browser::Profile::Open(*arguments_.profile, *plan.mutable_profile());
  if (!opened.ok()) throw BadInput(base::FromAbsl(opened.status().message()));
  profile_ = std::move(*opened);
}

void TerminalShell::SaveStorage(const proto::StoredData& changes) {
  const std::lock_guard lock(profile_mutex_);
  if (!profile_) return;
  unsaved_.MergeFrom(changes);
  profile_error_ = profile_->Save(unsaved_);
  if (profile_error_.ok()) unsaved_.Clear();
}

void TerminalShell::ShowState(const proto::BrowserState& state) {
  if (!list_children_) return;
  const proto::BrowserState before = std::exchange(state_, state);
  std::string news = before.tabs().empty() ? list_children_() : "";
  using Process = proto::BrowserState::Process;
  for (const Process& process : state.processes()) {
    if (before.tabs().empty()) break;
    if (std::ranges::count(before.processes(), process.pid(), &Process::pid) > 0) continue;
    base::StrAppend(news, "Started: ", process.is_spare() ? "spare " : "", process.role(), " ",
                    process.pid(), "\n");
  }
  for (int i = 0; i < state.tabs_size(); ++i) {
    const proto::BrowserState::Tab& tab = state.tabs(i);
    const bool has_moved =
        before.tabs().empty() ? state.tabs_size() > 1 : before.tabs(i).pid() != tab.pid();
    if (!has_moved || tab.pid() == 0) continue;
    base::StrAppend(news, "Tab ", i + 1, ": renderer ", tab.pid(), ", ", tab.url(), "\n");
  }
  Write(news, stderr);
}

void TerminalShell::Print(const proto::ConsoleMessage& message) {
  if (++messages_ > most_messages_) return;
  const char* line_end = message.is_raw() ? "" : "\n";
  if (message.stream() != proto::ConsoleMessage::OUTPUT) {
    std::fflush(stdout);  // Both streams often go to one place, and must keep their order there.
    const bool uncaught = message.stream() == proto::ConsoleMessage::UNCAUGHT;
    const auto ink = uncaught ? analysis::Ink::kRed : analysis::Ink::kYellow;
    return Write(errors_.Paint(ink, message.text()) + line_end, stderr);
  }
  Write(message.text() + line_end, stdout);
  const std::lock_guard lock(mutex_);
  if (!std::exchange(unflushed_, true)) changed_.notify_one();
}

void TerminalShell::SaveFrame(const proto::FilmstripFrame& frame) {
  if (arguments_.report) {
    frame_keeper_.Add(std::lround(base::ToMilliseconds(base::Duration(frame.time()))), frame.png());
  }
  if (!arguments_.filmstrip) return;
  try {
    WriteOutput(std::filesystem::path(*arguments_.filmstrip) /
                    FrameFileName(++frames_, base::Duration(frame.time())),
                [&frame](std::ostream& out) { out << frame.png(); });
  } catch (const BadInput& error) {
    if (!frame_error_) frame_error_ = error.what();
  }
}

void TerminalShell::Finish(const proto::RunOutcome& outcome) {
  const std::lock_guard lock(mutex_);
  outcome_ = outcome;
  changed_.notify_one();
}

proto::RunOutcome TerminalShell::AwaitOutcome() {
  std::unique_lock lock(mutex_);
  const auto finished = [this] { return outcome_.has_value(); };
  while (!finished()) {
    changed_.wait(lock, [&] { return unflushed_ || finished(); });
    unflushed_ = false;
    lock.unlock();
    std::fflush(stdout);
    lock.lock();
    changed_.wait_for(lock, kFlushPeriod, finished);
  }
  std::fflush(stdout);
  if (std::ferror(stdout)) AddOutputFailure(*outcome_, "cannot write to standard output");
  if (frame_error_) AddOutputFailure(*outcome_, *frame_error_);
  const std::lock_guard profile_lock(profile_mutex_);
  profile_.reset();
  if (!profile_error_.ok()) AddOutputFailure(*outcome_, std::string(profile_error_.message()));
  return std::move(*outcome_);
}

}  // namespace cli
