#include "cli/watch.h"

#include <poll.h>
#include <sys/inotify.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <deque>
#include <filesystem>
#include <iostream>
#include <map>
#include <set>

#include "analysis/terminal.h"
#include "analysis/text.h"
#include "base/exit_status.h"
#include "base/fd.h"
#include "base/system_error.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

// An editor saves in several steps, and a build writes several files.
constexpr std::chrono::milliseconds kSettlingTime(60);
// The page may lie in a home folder. The nearest folders are watched first.
constexpr size_t kMostFolders = 2000;

fs::path Resolve(const std::string& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

// The files of a page are those that were read under its root, which the kernel tells too.
// Folders are watched and not files, since editors save by replacing the file.
class PageFiles {
 public:
  explicit PageFiles(const RunArguments& arguments) {
    base::RequireSystem(static_cast<bool>(inotify_), "watch files");
    std::vector<std::string> pages = arguments.other_pages;
    pages.push_back(arguments.page);
    for (const std::string& page : pages) {
      if (page.find("://") != std::string::npos) continue;
      roots_.push_back(arguments.root ? Resolve(*arguments.root) : Resolve(page).parent_path());
      files_.insert(Resolve(page));
    }
    for (const auto& input : {arguments.actions, arguments.routes}) {
      if (input) files_.insert(Resolve(*input));
    }
    if (files_.empty()) throw BadInput("--watch needs a local page, --actions or --routes");
    for (const auto& output : {arguments.trace, arguments.metrics, arguments.screenshot}) {
      if (output) outputs_.insert(Resolve(*output));
    }
  }

  int descriptor() const { return inotify_.get(); }

  // Folders may have come since the last run.
  void WatchFolders() {
    for (const fs::path& file : files_) Watch(file.parent_path());
    std::deque<fs::path> folders(roots_.begin(), roots_.end());
    for (size_t count = 0; count < kMostFolders && !folders.empty(); ++count) {
      Watch(folders.front());
      std::error_code ignored;
      for (const fs::directory_entry& entry : fs::directory_iterator(folders.front(), ignored)) {
        const bool is_hidden = entry.path().filename().string().starts_with('.');
        if (!is_hidden && entry.is_directory(ignored) && !entry.is_symlink(ignored)) {
          folders.push_back(entry.path());
        }
      }
      folders.pop_front();
    }
  }

  // Reads what has happened, and returns a file of the page that changed.
  std::optional<fs::path> TakeChange(bool is_running) {
    std::optional<fs::path> changed;
    alignas(inotify_event) std::array<char, 4096> bytes;
    for (ssize_t size = 0; (size = read(inotify_.get(), bytes.data(), bytes.size())) > 0;) {
      for (const char* next = bytes.data(); next < bytes.data() + size;) {
        const auto& event = *reinterpret_cast<const inotify_event*>(next);
        next += sizeof event + event.len;
        if (event.len == 0 || (event.mask & IN_ISDIR) != 0) continue;
        const fs::path file = folders_[event.wd] / event.name;
        if ((event.mask & kRead) == 0) {
          if (files_.contains(file)) changed = file;
        } else if (is_running && !outputs_.contains(file)) {
          files_.insert(file);
        }
      }
    }
    return changed;
  }

 private:
  static constexpr uint32_t kRead = IN_CLOSE_NOWRITE;
  static constexpr uint32_t kChanged = IN_CLOSE_WRITE | IN_MOVED_TO | IN_DELETE;

  void Watch(const fs::path& folder) {
    folders_[inotify_add_watch(inotify_.get(), folder.c_str(), kRead | kChanged)] = folder;
  }

  base::Fd inotify_{inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
  std::vector<fs::path> roots_;
  std::map<int, fs::path> folders_;
  std::set<fs::path> files_;
  std::set<fs::path> outputs_;
};

void Say(const std::string& text) {
  std::cerr << analysis::Terminal::Of(STDERR_FILENO).Paint(analysis::Ink::kCyan, text) << '\n';
}

class Watcher {
 public:
  explicit Watcher(const RunArguments& arguments) : files_(arguments) {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGCHLD}) sigaddset(&signals, signal);
    sigprocmask(SIG_BLOCK, &signals, &mask_before_);
    signals_ = base::Fd(signalfd(-1, &signals, SFD_CLOEXEC));
  }

  // Returns true in the child.
  bool Fork() {
    files_.WatchFolders();
    child_ = fork();
    base::RequireSystem(child_ >= 0, "start a run");
    if (child_ > 0) return false;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    sigprocmask(SIG_SETMASK, &mask_before_, nullptr);
    return true;
  }

  void AwaitChange() {
    std::optional<fs::path> changed;
    while (!changed) {
      std::array<pollfd, 2> awaited = {{{files_.descriptor(), POLLIN}, {signals_.get(), POLLIN}}};
      poll(awaited.data(), awaited.size(), -1);
      changed = files_.TakeChange(child_ > 0);
      if (awaited[1].revents != 0) HandleSignal();
    }
    EndRun();
    do {
      poll(nullptr, 0, kSettlingTime.count());
    } while (files_.TakeChange(false));
    Say("\n" + analysis::Printable(fs::proximate(*changed).string()) + " changed; running again.");
  }

 private:
  void HandleSignal() {
    signalfd_siginfo signal = {};
    if (read(signals_.get(), &signal, sizeof signal) < 0) return;
    if (signal.ssi_signo != SIGCHLD) {
      EndRun();
      base::Exit(base::ExitStatus::kOk);
    }
    if (child_ == 0 || waitpid(child_, nullptr, WNOHANG) != child_) return;
    child_ = 0;
    Say("Waiting for a change. Ctrl-C ends.");
  }

  void EndRun() {
    if (child_ == 0) return;
    kill(child_, SIGTERM);
    waitpid(std::exchange(child_, 0), nullptr, 0);
  }

  PageFiles files_;
  sigset_t mask_before_ = {};
  base::Fd signals_;
  pid_t child_ = 0;
};

}  // namespace

void ForkOnEachChange(const RunArguments& arguments) {
  for (Watcher watcher(arguments); !watcher.Fork();) watcher.AwaitChange();
}

}  // namespace cli
