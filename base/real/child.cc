#include "base/real/child.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <filesystem>

#include "base/os_thread.h"
#include "base/real/file_broker.h"
#include "base/strings.h"
#include "proto/launch.pb.h"

namespace base::real {
namespace {

constexpr int64_t kRoomForSimulation = int64_t{1} << 30;

// These are sandboxed, and their memory is limited.
bool RunsScript(RoleKind kind) { return kind != RoleKind::kNetwork && kind != RoleKind::kGpu; }

std::filesystem::path ProgramOf(RoleKind kind) {
  std::error_code ignored;  // Spawning then fails, and names the path.
  const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe", ignored);
  return self.parent_path() / StrCat("browsersim-", RoleName(kind));
}

// Returns an error number, or zero.
int Spawn(const std::filesystem::path& program, const Fd& broker, const Fd& file_broker, int& pid) {
  // A copy, in case it sits where the first socket is about to go.
  const Fd second(fcntl(file_broker.get(), F_DUPFD_CLOEXEC, kFileBrokerDescriptor + 1));
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, broker.get(), kBrokerDescriptor);
  posix_spawn_file_actions_adddup2(&files, second.get(), kFileBrokerDescriptor);
  posix_spawn_file_actions_addclosefrom_np(&files, kFileBrokerDescriptor + 1);
  // Standard input is none of a child's business, and standard output is the page's console's.
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);

  // In a process group of its own, the child is not sent the terminal's Ctrl-C.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t no_signals;
  sigemptyset(&no_signals);
  posix_spawnattr_setsigmask(&attributes, &no_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  std::string name = program.filename();
  std::string argument(kBrokerArgument);
  const std::array<char*, 3> arguments = {name.data(), argument.data(), nullptr};
  const int error =
      posix_spawn(&pid, program.c_str(), &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

siginfo_t WaitFor(int pid, int options) {
  siginfo_t change = {};
  TEMP_FAILURE_RETRY(waitid(P_PID, pid, &change, options));
  return change;
}

std::string DescribeExit(const siginfo_t& exit) {
  if (exit.si_code == CLD_EXITED) return StrCat("exited with status ", exit.si_status);
  return StrCat("was ended by signal ", exit.si_status, " (", strsignal(exit.si_status), ")");
}

}  // namespace

Child::Child(RoleKind kind, const proto::StartChild& start, Listener listener)
    : kind_(kind), listener_(std::move(listener)), trace_memory_(trace::kBufferSize) {
  const Fd trace_file = trace_memory_.TakeDescriptor();
  auto [broker, childs_broker] = MakeSocketPair();
  auto [files, childs_files] = MakeSocketPair();
  const std::filesystem::path program = ProgramOf(kind);
  if (const int error = Spawn(program, childs_broker, childs_files, pid_)) {
    listener_.on_exit(
        StrCat("could not be started: ", program.string(), ": ", std::strerror(error)));
    return;
  }
  running_ = true;
  childs_broker = {};
  broker_.socket() = std::move(broker);
  broker_.Send(start, {trace_file.get()});
  WatchUsage(start);
  if (RunsScript(kind)) {
    StartOsThread("file broker",
                  [socket = std::move(files)]() mutable { ServeFiles(std::move(socket)); });
  }
  std::packaged_task follow([this] { FollowToItsEnd(); });
  followed_ = follow.get_future();
  StartOsThread(StrCat("wait ", RoleName(kind)), std::move(follow));
}

bool Child::running() const {
  const std::lock_guard lock(mutex_);
  return running_ && !ended_by_us_;
}

void Child::GiveChannel(const proto::OpenChannel& open, const Fd& socket,
                        const SharedMemory& memory) {
  std::vector<int> fds = {socket.get()};
  if (memory.fd()) fds.push_back(memory.fd().get());
  const std::lock_guard lock(mutex_);
  if (!running_) return;
  // A child that takes nothing from its socket must not block its launcher once that is full.
  fcntl(broker_.socket().get(), F_SETFL, O_NONBLOCK);
  if (!broker_.Send(open, fds) && errno == EAGAIN) kill(pid_, SIGKILL);
}

void Child::Signal(int signal) {
  // The dead have no memory to read.
  if (signal == SIGKILL && usage_) usage_->Finish();
  const std::lock_guard lock(mutex_);
  if (running_) kill(pid_, signal);
}

void Child::End() {
  {
    const std::lock_guard lock(mutex_);
    ended_by_us_ = true;
  }
  Signal(SIGKILL);
}

void Child::EndAndWait() {
  End();
  if (followed_.valid()) followed_.wait();
}

void Child::WatchUsage(const proto::StartChild& start) {
  const int64_t limit = start.options().settings().renderer().memory_limit();
  // A simulation holds every process. Its renderers watch their own heaps, and should notice first.
  const int64_t most = kind_ == RoleKind::kSimulation ? 2 * limit + kRoomForSimulation : limit;
  const UsageWatch::MemoryHandler enforce_limit = [this, limit, most](uint64_t bytes) {
    const std::lock_guard lock(mutex_);
    if (std::cmp_less_equal(bytes, most) || !running_) return;
    passed_limit_ = StrCat("passed renderer.memory_limit, ", limit >> 20, " MiB");
    kill(pid_, SIGKILL);
  };
  // Real figures would keep a simulated run's trace from being the same each time.
  const bool record = start.options().record_work() && kind_ != RoleKind::kSimulation;
  usage_.emplace(RoleName(kind_), pid_, record ? trace_memory_.bytes() : std::span<std::byte>(),
                 RunsScript(kind_) ? enforce_limit : nullptr);
}

void Child::FollowToItsEnd() {
  constexpr int kPauses = WSTOPPED | WCONTINUED;
  for (;;) {
    const int next = WaitFor(pid_, kPauses | WEXITED | WNOWAIT).si_code;
    if (next != CLD_STOPPED && next != CLD_CONTINUED) break;
    const siginfo_t pause = WaitFor(pid_, kPauses | WNOHANG);
    if (pause.si_pid != 0) listener_.on_stop(pause.si_code == CLD_STOPPED);
  }
  usage_->Finish();
  std::unique_lock lock(mutex_);
  const siginfo_t exit = WaitFor(pid_, WEXITED);
  running_ = false;
  broker_.socket() = {};
  if (ended_by_us_) return;
  const std::string reason = passed_limit_.empty() ? DescribeExit(exit) : passed_limit_;
  lock.unlock();
  listener_.on_exit(reason);
}

}  // namespace base::real
