#include "cli/live_shell.h"

#include <unistd.h>

#include <ext/stdio_filebuf.h>
#include <iostream>
#include <nlohmann/json.hpp>
#include <thread>

#include "absl/strings/escaping.h"
#include "base/os_thread.h"
#include "base/real/usage_watch.h"
#include "browser_proc/action_parser.h"
#include "viewer/recording.h"

namespace cli {
namespace {

using nlohmann::json;
using namespace std::chrono_literals;

// Lines are at least the first apart, and at most the second, which keeps the figures moving.
constexpr auto kShortestPause = 15ms;
constexpr auto kLongestPause = 500ms;
constexpr size_t kMaxLinesAtOnce = 100;
constexpr size_t kMaxLineLength = 2000;

json Describe(const proto::BrowserState::Process& process, bool is_ours) {
  json described = {{"role", process.role()},
                    {"pid", process.pid()},
                    {"spare", process.is_spare()},
                    {"stopped", process.is_stopped()}};
  if (const auto usage = is_ours ? base::real::ReadUsage(process.pid()) : std::nullopt) {
    described["cpu_ms"] = base::ToMilliseconds(usage->processor_time);
    described["memory"] = usage->private_memory;
  }
  return described;
}

json Describe(const proto::BrowserState::Tab& tab) {
  return {{"url", tab.url()},
          {"pid", tab.pid()},
          {"front", tab.is_front()},
          {"health", base::ToLower(proto::BrowserState::Tab::Health_Name(tab.health()))},
          {"trouble", tab.trouble()}};
}

}  // namespace

void LiveShell::Attend(browser::LiveRun& run) {
  base::StartOsThread("live input", [this, &run] { ReadActions(run); });
  base::StartOsThread("live output", [this] { WriteNews(); });
}

void LiveShell::ReadActions(browser::LiveRun& run) {
  // Waiting in std::cin would hold a lock that the flush at exit needs.
  __gnu_cxx::stdio_filebuf<char> buffer(STDIN_FILENO, std::ios::in);
  std::istream input(&buffer);
  for (std::string line; std::getline(input, line);) {
    if (const absl::StatusOr<proto::Action> action = browser::ParseAction(line); action.ok()) {
      run.Play(*action);
    } else {
      std::cerr << base::StrCat("browsersim: ", action.status().message(), "\n");
    }
  }
  run.Interrupt("the live session was closed");
}

void LiveShell::Print(const proto::ConsoleMessage& message) {
  const std::lock_guard lock(news_mutex_);
  if (news_.console.size() < kMaxLinesAtOnce) {
    news_.console.push_back(message);
  } else {
    ++news_.lines_left_out;
  }
  is_news_fresh_ = true;
  has_news_.notify_one();
}

void LiveShell::SaveFrame(const proto::FilmstripFrame& frame) {
  // A session may go on for long, and a recording takes only so many.
  if (size_of_frames_ <= 2 * viewer::kMaxSizeOfFrames) TerminalShell::SaveFrame(frame);
  size_of_frames_ += frame.png().size();
  const std::lock_guard lock(news_mutex_);
  news_.png = frame.png();
  is_news_fresh_ = true;
  has_news_.notify_one();
}

void LiveShell::ShowState(const proto::BrowserState& state) {
  const std::lock_guard lock(news_mutex_);
  news_.state = state;
  is_news_fresh_ = true;
  has_news_.notify_one();
}

void LiveShell::WriteNews() {
  proto::BrowserState::Process self;
  self.set_role("browser");
  self.set_pid(getpid());
  for (;; std::this_thread::sleep_for(kShortestPause)) {
    std::unique_lock lock(news_mutex_);
    has_news_.wait_for(lock, kLongestPause, [this] { return is_news_fresh_; });
    is_news_fresh_ = false;
    const News news = std::exchange(news_, {.state = news_.state});
    lock.unlock();

    json line = {{"console", json::array()},
                 {"left_out", news.lines_left_out},
                 {"tabs", json::array()},
                 {"processes", json::array({Describe(self, true)})}};
    for (const proto::ConsoleMessage& message : news.console) {
      line["console"].push_back({{"text", message.text().substr(0, kMaxLineLength)},
                                 {"error", message.stream() != proto::ConsoleMessage::OUTPUT}});
    }
    for (const auto& tab : news.state.tabs()) line["tabs"].push_back(Describe(tab));
    for (const auto& process : news.state.processes()) {
      if (process.pid() == self.pid()) continue;
      line["processes"].push_back(Describe(process, !arguments_.remote));
    }
    if (!news.png.empty()) line["png"] = absl::Base64Escape(news.png);
    std::cout << line.dump(-1, ' ', false, json::error_handler_t::replace) + "\n" << std::flush;
  }
}

}  // namespace cli
