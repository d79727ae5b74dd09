#include "base/real/real_launcher.h"

#include <deque>

#include "base/real/child.h"
#include "base/real/grpc_channel.h"
#include "base/strings.h"
#include "base/trace_buffer.h"
#include "proto/launch.pb.h"
#include "proto/trace.pb.h"

namespace base::real {
namespace {

class LocalLauncher : public RealLauncher {
 public:
  explicit LocalLauncher(Process& browser) : browser_(browser) {}

  ProcessId Launch(RoleKind kind, ExitHandler on_exit) override {
    const auto id = static_cast<ProcessId>(children_.size() + 1);
    children_.emplace_back(kind, MakeStartMessage(browser_, id), std::move(on_exit));
    return id;
  }

  int Pid(ProcessId id) const override { return children_.at(id - 1).pid(); }

  std::string ListChildren() const override {
    std::string list;
    for (const Child& child : children_) {
      StrAppend(list, list.empty() ? "" : ", ", RoleName(child.kind()), " ", child.pid());
    }
    return list;
  }

  void EndChildren(proto::Trace& trace) override {
    for (Child& child : children_) child.Kill();
    for (Child& child : children_) {
      child.KillAndWait();
      ReadChildTrace(child.trace_memory(), child.kind(), child.pid(), trace);
    }
  }

 private:
  void OpenEnds(const proto::OpenChannel& for_client,
                const proto::OpenChannel& for_server) override {
    auto [client_socket, server_socket] = MakeSocketPair();
    const size_t size = SharedMemorySize(static_cast<Method>(for_client.method()));
    SharedMemory memory = size > 0 ? SharedMemory(size) : SharedMemory();
    children_.at(for_client.peer() - 1).GiveChannel(for_server, server_socket, memory);
    if (const ProcessId client = for_server.peer(); client != kBrowserProcess) {
      children_.at(client - 1).GiveChannel(for_client, client_socket, memory);
    } else {
      OpenGrpcChannel(browser_, for_client, std::move(client_socket), std::move(memory));
    }
  }

  Process& browser_;
  std::deque<Child> children_;  // Process 1 is the first.
};

}  // namespace

void RealLauncher::Connect(Method method, ProcessId client, ProcessId server) {
  proto::OpenChannel for_server;
  for_server.set_method(static_cast<uint32_t>(method));
  for_server.set_id(++channels_);
  for_server.set_peer(client);
  proto::OpenChannel for_client = for_server;
  for_client.set_peer(server);
  for_client.set_is_client(true);
  OpenEnds(for_client, for_server);
}

std::unique_ptr<RealLauncher> MakeLocalLauncher(Process& browser) {
  return std::make_unique<LocalLauncher>(browser);
}

proto::StartChild RealLauncher::MakeStartMessage(const Process& browser, ProcessId child) {
  proto::StartChild start;
  *start.mutable_options() = browser.options();
  start.set_process(child);
  return start;
}

void RealLauncher::ReadChildTrace(std::span<const std::byte> memory, RoleKind kind, int pid,
                                  proto::Trace& trace) {
  const int first = trace.threads_size();
  trace::ReadBuffer(memory, trace);
  if (kind == RoleKind::kSimulation) return;  // It records on behalf of the processes inside it.
  for (int i = first; i < trace.threads_size(); ++i) {
    trace.mutable_threads(i)->set_process_name(RoleName(kind));
    trace.mutable_threads(i)->set_pid(pid);
  }
}

}  // namespace base::real
