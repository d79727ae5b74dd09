#include "base/real/remote_launcher.h"

#include <csignal>
#include <deque>

#include "base/os_thread.h"
#include "base/real/daemon.h"
#include "base/real/grpc_channel.h"
#include "base/real/session.h"
#include "base/strings.h"
#include "proto/trace.pb.h"

namespace base::real {
namespace {

// Containers start side by side, in any order.
constexpr Duration kWaitForFirstStart = 10s;
// Time for a person to bring back a container that they have killed, paused or cut off.
constexpr Duration kWaitForReturn = 120s;

// Each container counts pids from 1, so the trace gives the children numbers that no pid can be.
constexpr int kFirstPid = 5'000'000;
constexpr int kPidStep = 1000;

class RemoteLauncher : public RealLauncher {
 public:
  RemoteLauncher(Process& browser, Daemons daemons)
      : browser_(browser), daemons_(std::move(daemons)) {}

  ProcessId Launch(RoleKind kind, ExitHandler on_exit) override {
    const std::lock_guard lock(mutex_);
    const auto id = static_cast<ProcessId>(children_.size() + 1);
    const size_t turn = launches_[kind]++;
    Session::Request request = {
        .address = daemons_.addresses[kind],
        .token_file = daemons_.token_file,
        .turn = turn,
        .patience = has_started_[kind] ? kWaitForReturn : kWaitForFirstStart};
    request.start.set_role(RoleName(kind));
    *request.start.mutable_child() = MakeStartMessage(browser_, id);
    children_.emplace_back(
        kind, std::move(request),
        Child::Listener{std::move(on_exit), [this, id](bool stopped) { DidStop(id, stopped); }});
    return id;
  }

  void Kill(ProcessId id) override { Signal(id, SIGKILL); }
  void Stop(ProcessId id) override { Signal(id, SIGSTOP); }
  void End(ProcessId id) override { ChildOf(id).session.End(); }
  int Pid(ProcessId id) const override { return kFirstPid + static_cast<int>(id) * kPidStep; }

  std::string ListChildren() const override {
    const std::lock_guard lock(mutex_);
    std::string list;
    for (const auto& [kind, session] : children_) {
      if (!session.running()) continue;
      StrAppend(list, list.empty() ? "" : ", ", RoleName(kind), " at ", session.request().address);
    }
    return list;
  }

  void EndChildren(proto::Trace& trace) override {
    const std::lock_guard lock(mutex_);
    for (RemoteChild& child : children_) child.session.End();
    ProcessId id = 0;
    for (auto& [kind, session] : children_) {
      const int pid = Pid(++id);
      const int first = trace.threads_size();
      ReadChildTrace(session.AwaitTrace(), kind, pid, trace);
      for (int i = first; i < trace.threads_size(); ++i) {
        trace.mutable_threads(i)->set_tid(pid + i - first);
      }
    }
  }

 private:
  struct RemoteChild {
    RemoteChild(RoleKind kind, Session::Request request, Child::Listener listener)
        : kind(kind), session(std::move(request), std::move(listener)) {}
    RoleKind kind;
    Session session;
  };

  RemoteChild& ChildOf(ProcessId id) {
    const std::lock_guard lock(mutex_);
    return children_.at(id - 1);
  }

  void Signal(ProcessId id, int signal) {
    proto::SessionCommand command;
    command.set_signal(signal);
    ChildOf(id).session.Send(command);
  }

  // The server's container may be down, and the caller must not wait for it.
  void OpenEnds(const proto::OpenChannel& for_client,
                const proto::OpenChannel& for_server) override {
    StartOsThread("connect", [=, this] { AwaitServerAndConnect(for_client, for_server); });
  }

  void AwaitServerAndConnect(const proto::OpenChannel& for_client,
                             const proto::OpenChannel& for_server) {
    RemoteChild& server = ChildOf(for_client.peer());
    const Session::Place& place = server.session.AwaitPlace();
    proto::SessionCommand command;
    proto::SessionCommand::Dial& dial = *command.mutable_dial();
    dial.set_address(place.address);
    dial.mutable_join()->set_session(place.number);
    *dial.mutable_join()->mutable_channel() = for_server;
    *dial.mutable_channel() = for_client;
    if (for_server.peer() != kBrowserProcess) {
      return ChildOf(for_server.peer()).session.Send(command);
    }
    OpenGrpcChannel(browser_, for_client, JoinSessionAt(place.address, place.token, dial.join()),
                    {});
    const std::lock_guard lock(mutex_);
    has_started_[server.kind] |= !place.address.empty();
  }

  Process& browser_;
  mutable std::mutex mutex_;
  Daemons daemons_;
  std::map<RoleKind, size_t> launches_;
  std::map<RoleKind, bool> has_started_;
  std::deque<RemoteChild> children_;  // Process 1 is the first.
};

}  // namespace

std::unique_ptr<RealLauncher> MakeRemoteLauncher(Process& browser, Daemons daemons) {
  return std::make_unique<RemoteLauncher>(browser, std::move(daemons));
}

}  // namespace base::real
