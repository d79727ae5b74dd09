#include "base/real/remote_launcher.h"

#include <sys/socket.h>

#include <future>

#include "base/os_thread.h"
#include "base/real/daemon.h"
#include "base/real/grpc_channel.h"
#include "base/real/message_socket.h"
#include "base/real/tcp.h"
#include "base/real/token.h"
#include "base/strings.h"
#include "base/trace_buffer.h"
#include "proto/launch.pb.h"
#include "proto/trace.pb.h"

namespace base::real {
namespace {

constexpr Duration kWaitForDaemons = 5s;
constexpr Duration kWaitForTrace = 30s;
// Each container counts pids from 1, so the trace gives the children numbers that no pid can be.
constexpr int kPidStep = 10'000'000;

// One child, by way of its daemon.
struct Session {
  RoleKind kind;
  std::string address;
  Launcher::ExitHandler on_exit;
  uint64_t number = 0;
  std::shared_ptr<MessageSocket> line;  // Null if the child could not be started.
  std::future<std::string> trace_memory;
  std::atomic<bool> over = false;

  void Fail(const std::string& why) {
    if (!over.exchange(true)) on_exit(why);
  }

  // Returns the child's trace memory, when the daemon closes the line.
  std::string Follow() {
    std::string memory;
    for (proto::SessionReport report; line->Receive(report);) {
      if (report.has_failure()) Fail(report.failure());
      if (memory.size() < trace::kBufferSize) memory += report.trace_part();
    }
    Fail(StrCat("was lost with its daemon at ", address));
    return memory;
  }
};

class RemoteLauncher : public RealLauncher {
 public:
  RemoteLauncher(Process& browser, Daemons daemons)
      : browser_(browser), daemons_(std::move(daemons)), deadline_(Now() + kWaitForDaemons) {}

  ProcessId Launch(RoleKind kind, ExitHandler on_exit) override {
    const auto session =
        std::make_shared<Session>(kind, daemons_.addresses.at(kind), std::move(on_exit));
    sessions_.push_back(session);
    const auto id = static_cast<ProcessId>(sessions_.size());
    if (const std::string failure = Start(*session, id); !failure.empty()) {
      session->Fail(failure);
      return id;
    }
    std::packaged_task follow([session] { return session->Follow(); });
    session->trace_memory = follow.get_future();
    StartOsThread("session", std::move(follow));
    return id;
  }

  int Pid(ProcessId id) const override { return static_cast<int>(id) * kPidStep; }

  std::string ListChildren() const override {
    std::string list;
    for (const auto& session : sessions_) {
      StrAppend(list, list.empty() ? "" : ", ", RoleName(session->kind), " at ", session->address);
    }
    return list;
  }

  void EndChildren(proto::Trace& trace) override {
    for (const auto& session : sessions_) {
      session->over = true;
      if (session->line) shutdown(session->line->socket().get(), SHUT_WR);
    }
    const TimePoint deadline = Now() + kWaitForTrace;
    for (ProcessId id = 1; id <= sessions_.size(); ++id) {
      Session& session = SessionOf(id);
      if (!session.line || session.trace_memory.wait_until(deadline) != std::future_status::ready) {
        continue;
      }
      const std::string memory = session.trace_memory.get();
      const int first = trace.threads_size();
      ReadChildTrace(std::as_bytes(std::span(memory)), session.kind, Pid(id), trace);
      for (int i = first; i < trace.threads_size(); ++i) {
        trace.mutable_threads(i)->set_tid(Pid(id) + trace.threads(i).tid() % kPidStep);
      }
    }
  }

 private:
  TimePoint Now() const { return browser_.clock().Now(); }
  Session& SessionOf(ProcessId id) { return *sessions_.at(id - 1); }

  // Returns what went wrong, if anything.
  std::string Start(Session& session, ProcessId id) {
    absl::StatusOr<Fd> socket = ConnectTo(session.address, deadline_);
    // A daemon makes the token before it listens.
    const absl::StatusOr<std::string> token = ReadToken(daemons_.token_file);
    if (const absl::Status& status = socket.ok() ? token.status() : socket.status(); !status.ok()) {
      return StrCat("could not be started: ", status.message());
    }
    token_ = *token;

    proto::Hello hello;
    hello.set_token(token_);
    hello.mutable_start()->set_role(RoleName(session.kind));
    *hello.mutable_start()->mutable_child() = MakeStartMessage(browser_, id);
    auto line = std::make_shared<MessageSocket>(std::move(*socket));
    proto::SessionReport report;
    const TimePoint asked = Now();
    if (!line->Send(hello) || !line->Receive(report)) {
      return StrCat("could not be started: no daemon answers at ", session.address);
    }
    if (report.has_failure()) return report.failure();
    if (const TimePoint theirs = FromWire(report.started().time());
        theirs < asked || theirs > Now()) {
      return "has a clock of its own; all containers of a run must be on one machine";
    }
    SetTimeout(line->socket(), {});
    session.number = report.started().session();
    session.line = std::move(line);
    return "";
  }

  void OpenEnds(const proto::OpenChannel& for_client,
                const proto::OpenChannel& for_server) override {
    Session& server = SessionOf(for_client.peer());
    proto::Dial dial;
    dial.set_address(server.address);
    dial.mutable_join()->set_session(server.number);
    *dial.mutable_join()->mutable_channel() = for_server;
    *dial.mutable_channel() = for_client;
    if (for_server.peer() == kBrowserProcess) {
      OpenGrpcChannel(browser_, for_client, Join(server, dial.join()), {});
    } else if (const Session& client = SessionOf(for_server.peer()); client.line && server.line) {
      client.line->Send(dial);
    }
  }

  // As with a local child that has died, failure gives a socket that is closed at its other end.
  Fd Join(Session& server, const proto::JoinSession& join) {
    if (server.line) {
      absl::StatusOr<Fd> socket = JoinSessionAt(server.address, token_, join);
      if (socket.ok()) return std::move(*socket);
      server.Fail(StrCat("cannot be reached at ", socket.status().message()));
    }
    return std::move(MakeSocketPair()[0]);
  }

  Process& browser_;
  Daemons daemons_;
  TimePoint deadline_;
  std::string token_;
  std::vector<std::shared_ptr<Session>> sessions_;  // Process 1 is the first.
};

}  // namespace

std::unique_ptr<RealLauncher> MakeRemoteLauncher(Process& browser, Daemons daemons) {
  return std::make_unique<RemoteLauncher>(browser, std::move(daemons));
}

}  // namespace base::real
