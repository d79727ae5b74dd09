#include "base/real/child.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <filesystem>

#include "base/os_thread.h"
#include "base/strings.h"
#include "base/trace_buffer.h"
#include "proto/launch.pb.h"

namespace base::real {
namespace {

std::string ProgramOf(RoleKind kind) {
  std::error_code ignored;  // Spawning then fails, and names the path.
  const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", ignored);
  return self.parent_path() / StrCat("browsersim-", RoleName(kind));
}

// Returns an error number, or zero.
int Spawn(std::string program, const Fd& broker, int& pid) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, broker.get(), kBrokerDescriptor);
  posix_spawn_file_actions_addclosefrom_np(&files, kBrokerDescriptor + 1);
  // Standard output belongs to the page's console alone.
  posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);

  // In a process group of its own, the child is not sent the terminal's Ctrl-C.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t no_signals;
  sigemptyset(&no_signals);
  posix_spawnattr_setsigmask(&attributes, &no_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  std::string argument(kBrokerArgument);
  const std::array<char*, 3> arguments = {program.data(), argument.data(), nullptr};
  const int error =
      posix_spawn(&pid, program.c_str(), &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

std::string DescribeExit(const siginfo_t& exit) {
  if (exit.si_code == CLD_EXITED) return StrCat("exited with status ", exit.si_status);
  return StrCat("was ended by signal ", exit.si_status, " (", strsignal(exit.si_status), ")");
}

}  // namespace

Child::Child(RoleKind kind, const proto::StartChild& start, Launcher::ExitHandler on_exit)
    : kind_(kind), broker_(Fd()), trace_memory_(trace::kBufferSize) {
  auto [our_end, childs_end] = MakeSocketPair();
  broker_.socket() = std::move(our_end);
  broker_.Send(start, {trace_memory_.fd().get()});
  const std::string program = ProgramOf(kind);
  if (const int error = Spawn(program, childs_end, pid_)) {
    on_exit(StrCat("could not be started: ", program, ": ", std::strerror(error)));
    return;
  }
  running_ = true;
  WatchForExit(std::move(on_exit));
}

void Child::GiveChannel(const proto::OpenChannel& open, const Fd& socket,
                        const SharedMemory& memory) {
  std::vector<int> fds = {socket.get()};
  if (memory.fd()) fds.push_back(memory.fd().get());
  broker_.Send(open, fds);
}

void Child::Kill() {
  if (running_ && !killed_->exchange(true)) kill(pid_, SIGKILL);
}

void Child::KillAndWait() {
  Kill();
  if (std::exchange(running_, false)) TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
}

void Child::WatchForExit(Launcher::ExitHandler on_exit) {
  StartOsThread("child watch", [pid = pid_, killed = killed_, on_exit = std::move(on_exit)] {
    siginfo_t exit = {};
    TEMP_FAILURE_RETRY(waitid(P_PID, pid, &exit, WEXITED | WNOWAIT));
    if (!*killed) on_exit(DescribeExit(exit));
  });
}

}  // namespace base::real
