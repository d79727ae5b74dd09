#include "base/real/real_launcher.h"

#include <csignal>
#include <deque>
#include <mutex>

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
    const std::lock_guard lock(mutex_);
    const auto id = static_cast<ProcessId>(children_.size() + 1);
    children_.emplace_back(
        kind, MakeStartMessage(browser_, id),
        Child::Listener{std::move(on_exit), [this, id](bool stopped) { DidStop(id, stopped); }});
    return id;
  }

  void Kill(ProcessId id) override { ChildOf(id).Signal(SIGKILL); }
  void Stop(ProcessId id) override { ChildOf(id).Signal(SIGSTOP); }
  void End(ProcessId id) override { ChildOf(id).End(); }
  int Pid(ProcessId id) const override { return ChildOf(id).pid(); }

  std::string ListChildren() const override {
    const std::lock_guard lock(mutex_);
    std::string list;
    for (const Child& child : children_) {
      if (!child.running()) continue;
      StrAppend(list, list.empty() ? "" : ", ", RoleName(child.kind()), " ", child.pid());
    }
    return list;
  }

  void EndChildren(proto::Trace& trace) override {
    const std::lock_guard lock(mutex_);
    for (Child& child : children_) child.End();
    for (Child& child : children_) {
      child.EndAndWait();
      ReadChildTrace(child.trace_memory(), child.kind(), child.pid(), trace);
    }
  }

 private:
  Child& ChildOf(ProcessId id) const {
    const std::lock_guard lock(mutex_);
    return children_.at(id - 1);
  }

  void OpenEnds(const proto::OpenChannel& for_client,
                const proto::OpenChannel& for_server) override {
    auto [client_socket, server_socket] = MakeSocketPair();
    const size_t size = SharedMemorySize(static_cast<Method>(for_client.method()));
    SharedMemory memory = size > 0 ? SharedMemory(size) : SharedMemory();
    ChildOf(for_client.peer()).GiveChannel(for_server, server_socket, memory);
    if (const ProcessId client = for_server.peer(); client != kBrowserProcess) {
      ChildOf(client).GiveChannel(for_client, client_socket, memory);
    } else {
      OpenGrpcChannel(browser_, for_client, std::move(client_socket), std::move(memory));
    }
  }

  Process& browser_;
  mutable std::mutex mutex_;
  mutable std::deque<Child> children_;  // Process 1 is the first. The dead stay, for their traces.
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
