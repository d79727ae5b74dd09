#include "base/real/run_child.h"

#include <malloc.h>
#include <sys/prctl.h>

#include <csignal>

#include "base/exit_status.h"
#include "base/real/child.h"
#include "base/real/daemon.h"
#include "base/real/grpc_channel.h"
#include "base/real/real_process.h"
#include "base/real/sandbox.h"
#include "base/strings.h"
#include "proto/launch.pb.h"

namespace base::real {
namespace {

// A run's options may hold a whole recorded run, to replay.
constexpr uint32_t kLongestMessage = 256 << 20;

// The child's side of the broker socket.
class Broker {
 public:
  explicit Broker(RoleKind kind) {
    // Linux cuts a name at 15 bytes, which would make "browsersim-rend" in `ps` and `top`.
    prctl(PR_SET_NAME, StrCat("bsim-", RoleName(kind)).c_str());
    LoadTimeZone();
    // If the launcher died before this line, the end of the socket tells us.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGPIPE, SIG_IGN);
    trace_memory_ = SharedMemory(std::move(Receive(start_).at(0)));
  }

  const proto::StartChild& start() const { return start_; }
  std::span<std::byte> trace_memory() const { return trace_memory_.bytes(); }

  [[noreturn]] void HandOutChannels(Process& process) {
    for (;;) {
      proto::OpenChannel open;
      std::vector<Fd> fds = Receive(open);
      OpenGrpcChannel(process, open, std::move(fds.at(0)),
                      fds.size() > 1 ? SharedMemory(std::move(fds[1])) : SharedMemory());
    }
  }

 private:
  std::vector<Fd> Receive(google::protobuf::MessageLite& message) {
    std::optional<std::vector<Fd>> fds = socket_.Receive(message);
    if (!fds) Exit(ExitStatus::kOk);
    return std::move(*fds);
  }

  MessageSocket socket_{Fd(kBrokerDescriptor), kLongestMessage};
  proto::StartChild start_;
  SharedMemory trace_memory_;
};

// Returns only if this program was started by a launcher.
void ObeyArguments(int argc, char** argv, RoleKind kind) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() == 1 && arguments[0] == kBrokerArgument) return;
  if (arguments.size() == 4 && arguments[0] == "--listen" && arguments[2] == "--token-file") {
    RunDaemon(kind, arguments[1], arguments[3]);
  }
  std::fprintf(stderr,
               "This is browsersim's %s process, which `browsersim run` starts.\n"
               "In a container of its own it takes: --listen HOST:PORT --token-file FILE\n",
               RoleName(kind));
  Exit(ExitStatus::kBadInput);
}

// glibc grows the heap of any thread but the first one page at a time, with a system call for each.
// That is a quarter of the time that a large page takes to build. Unused pages cost no memory.
void ReserveWholeHeaps() {
  constexpr int kHeapSize = 64 << 20;
  mallopt(M_TOP_PAD, kHeapSize);
}

}  // namespace

void RunChild(int argc, char** argv, RoleKind kind, const RoleFactory& start_role) {
  ObeyArguments(argc, argv, kind);
  if (kind == RoleKind::kRenderer) ReserveWholeHeaps();
  Broker broker(kind);
  RealProcess process(RoleName(kind), broker.start().process(), broker.start().options(),
                      broker.trace_memory());
  const std::unique_ptr<Role> role = start_role(process);
  broker.HandOutChannels(process);
}

void RunRecorder(int argc, char** argv, RoleKind kind, const RecorderFactory& start_role) {
  ObeyArguments(argc, argv, kind);
  ReserveWholeHeaps();
  Broker broker(kind);
  RealProcess process(RoleName(kind), broker.start().process(), broker.start().options(), {});
  const std::unique_ptr<Role> role = start_role(process, broker.trace_memory());
  broker.HandOutChannels(process);
}

}  // namespace base::real
