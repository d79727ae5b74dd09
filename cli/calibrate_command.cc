#include "cli/calibrate_command.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <iostream>

#include "absl/cleanup/cleanup.h"
#include "absl/functional/function_ref.h"
#include "base/fd.h"
#include "base/system_error.h"
#include "cli/files.h"
#include "lab/calibration.h"

namespace cli {
namespace {

namespace fs = std::filesystem;
using Command = std::vector<std::string>;
using LineReader = absl::FunctionRef<bool(const std::string&)>;

constexpr std::chrono::seconds kLongestSilence(120);
// Chromium writes its trace this long after it has started.
constexpr int kTracedSeconds = 5;

// Runs the command until `is_last` says so of a line of its output, or until it ends.
void ReadLines(Command command, LineReader is_last) {
  std::array<int, 2> pipe_ends = {};
  base::RequireSystem(pipe2(pipe_ends.data(), O_CLOEXEC) == 0, "make a pipe");
  const base::Fd output(pipe_ends[0]);
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, pipe_ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, pipe_ends[1], STDERR_FILENO);
  // A group of its own, as Debian's command is a script that would leave its children behind.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t pid = 0;
  const int error = posix_spawnp(&pid, words[0], &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(pipe_ends[1]);
  if (error != 0) throw BadInput("cannot start ", command[0], ": ", std::strerror(error));

  static volatile std::sig_atomic_t group = 0;
  group = pid;
  for (const int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { kill(-group, SIGKILL); });
  std::string line;
  pollfd awaited = {output.get(), POLLIN};
  const auto patience = std::chrono::milliseconds(kLongestSilence).count();
  for (char byte = 0; poll(&awaited, 1, patience) > 0 && read(output.get(), &byte, 1) > 0;) {
    line += byte;
    if (byte == '\n' && is_last(std::exchange(line, {}))) break;
  }
  kill(-pid, SIGKILL);
  waitpid(pid, nullptr, 0);
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
}

Command CommandFor(const CalibrateArguments& arguments, const fs::path& page,
                   const std::optional<fs::path>& trace) {
  if (arguments.native) {
    Command command = {fs::read_symlink("/proc/self/exe"), "run", page};
    if (trace) command.push_back("--trace=" + trace->string());
    return command;
  }
  Command command = {arguments.chromium,
                     "--headless",
                     "--disable-gpu",
                     "--disable-background-networking",
                     "--enable-logging=stderr",
                     "--window-size=800,600",
                     "--user-data-dir=" + page.string() + ".profile",
                     "file://" + page.string()};
  // Its sandbox does not work for root.
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  if (trace) {
    command.insert(command.end(),
                   {"--trace-startup=cc,viz,devtools.timeline", "--trace-startup-format=json",
                    base::StrCat("--trace-startup-duration=", kTracedSeconds),
                    "--trace-startup-file=" + trace->string()});
  }
  return command;
}

lab::Costs Measure(const CalibrateArguments& arguments, const fs::path& folder) {
  const auto page_of = [&folder](const char* name, const std::string& text) {
    WriteOutput(folder / name, [&text](std::ostream& out) { out << text; });
    return folder / name;
  };
  lab::Costs costs;
  std::string last_line;
  std::cerr << "Timing script, messages, style and layout...\n";
  ReadLines(CommandFor(arguments, page_of("timed.html", lab::TimedPage()), {}),
            [&](const std::string& line) { return lab::ReadLoggedCosts(last_line = line, costs); });
  if (costs.empty()) throw BadInput("the page did not finish: ", base::Trim(last_line));

  std::cerr << "Tracing paint, raster and compose...\n";
  const fs::path trace = folder / "trace.json";
  ReadLines(CommandFor(arguments, page_of("traced.html", lab::TracedPage()), trace),
            [](const std::string& line) { return line.find("Completed startup") != line.npos; });
  if (std::ifstream file(trace); !lab::ReadTracedCosts(file, costs)) {
    throw BadInput("no frames were traced; the machine may be too busy");
  }
  return costs;
}

}  // namespace

base::ExitStatus Calibrate(const CalibrateArguments& arguments) {
  std::string folder = fs::temp_directory_path() / "browsersim-XXXXXX";
  base::RequireSystem(mkdtemp(folder.data()) != nullptr, "make a temporary folder");
  const absl::Cleanup remove = [&folder] {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  };
  if (arguments.out) CheckWritable(*arguments.out);
  std::string version;
  ReadLines({CommandFor(arguments, {}, {}).front(), "--version"}, [&](const std::string& line) {
    version = base::Trim(line);
    return false;
  });
  const lab::Costs costs = Measure(arguments, folder);
  const auto write = [&](std::ostream& out) {
    out << "# A cost profile, format 1. `browsersim calibrate` fitted it to " << version << ".\n";
    lab::WriteProfile(costs, out);
  };
  write(std::cout);
  if (arguments.out) WriteOutput(*arguments.out, write);
  return base::ExitStatus::kOk;
}

}  // namespace cli
