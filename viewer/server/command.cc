#include "viewer/server/command.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <optional>

#include "viewer/files.h"

namespace viewer {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kCheckPeriod(20);
constexpr std::chrono::seconds kTimeToFinish(10);
constexpr size_t kErrorsKept = size_t{16} << 10;
constexpr size_t kReadSize = size_t{64} << 10;
constexpr std::string_view kOwnLine = "browsersim: ";

// Returns the other end.
base::Fd Connect(base::Fd& ours) {
  std::array<int, 2> ends = {};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Problem("cannot start a run: ", std::strerror(errno));
  }
  ours = base::Fd(ends[0]);
  return base::Fd(ends[1]);
}

std::vector<char*> Pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

Command::Command(std::vector<std::string> arguments, const std::filesystem::path& folder,
                 std::vector<std::string> environment) {
  arguments.insert(arguments.begin(), ProgramFolder() / "browsersim");
  const base::Fd stream = Connect(stream_);
  const base::Fd errors = Connect(errors_);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, stream.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, stream.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, errors.get(), STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawn_file_actions_addchdir_np(&files, folder.c_str());
  // It inherits the server's mask, so a SIGINT that comes before it is ready waits for it.
  const int error = posix_spawn(&pid_, arguments[0].c_str(), &files, nullptr,
                                Pointers(arguments).data(), Pointers(environment).data());
  posix_spawn_file_actions_destroy(&files);
  if (error) throw Problem("cannot start ", arguments[0], ": ", std::strerror(error));
}

Command::~Command() {
  kill(pid_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
}

bool Command::Write(std::string_view text) {
  return send(stream_.get(), text.data(), text.size(), MSG_DONTWAIT | MSG_NOSIGNAL) ==
         std::ssize(text);
}

void Command::CloseInput() { shutdown(stream_.get(), SHUT_WR); }

bool Command::Follow(absl::FunctionRef<void(std::string_view)> take,
                     absl::FunctionRef<bool()> may_go_on) {
  std::array<pollfd, 2> watched = {{{errors_.get(), POLLIN}, {stream_.get(), POLLIN}}};
  std::string buffer(kReadSize, '\0');
  const auto read_from = [&buffer](pollfd& source) -> std::string_view {
    if (source.revents == 0) return {};
    const ssize_t size = read(source.fd, buffer.data(), buffer.size());
    if (size <= 0) source.fd = -1;
    return {buffer.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))};
  };

  std::optional<Clock::time_point> deadline;
  while (!deadline || Clock::now() < *deadline) {
    poll(watched.data(), watched.size(), kCheckPeriod.count());
    last_errors_ += read_from(watched[0]);
    if (last_errors_.size() > kErrorsKept) last_errors_.erase(0, last_errors_.size() - kErrorsKept);
    if (const std::string_view output = read_from(watched[1]); !output.empty()) take(output);
    if (watched[0].fd < 0 && watched[1].fd < 0) break;
    if (!deadline && !may_go_on()) {
      kill(pid_, SIGINT);
      deadline = Clock::now() + kTimeToFinish;
    }
  }
  return !deadline;
}

std::vector<std::string> Command::Complaints() const {
  std::vector<std::string> complaints;
  for (const std::string_view line : base::Split(last_errors_, '\n')) {
    if (line.starts_with(kOwnLine)) complaints.emplace_back(line.substr(kOwnLine.size()));
  }
  return complaints;
}

bool Command::Says(std::string_view start) const {
  return std::ranges::any_of(Complaints(),
                             [start](const std::string& line) { return line.starts_with(start); });
}

}  // namespace viewer
