#include "base/real/daemon.h"

#include <csignal>
#include <map>
#include <mutex>

#include "base/exit_status.h"
#include "base/os_thread.h"
#include "base/real/child.h"
#include "base/real/tcp.h"
#include "base/real/token.h"
#include "base/strings.h"
#include "base/trace_buffer.h"
#include "proto/launch.pb.h"

namespace base::real {
namespace {

// What a stranger without the token can take up.
constexpr std::chrono::seconds kHelloTimeout(5);
constexpr int kMostStrangers = 64;

constexpr size_t kTracePartSize = size_t{512} << 10;

// The daemon's end of a session's connection. Any thread may report on it.
class SessionLine {
 public:
  explicit SessionLine(MessageSocket socket) : socket_(std::move(socket)) {}

  bool Receive(proto::Dial& dial) const { return socket_.Receive(dial).has_value(); }

  bool Report(const proto::SessionReport& report) {
    const std::lock_guard lock(mutex_);
    return socket_.Send(report);
  }

  void ReportFailure(const std::string& failure) {
    proto::SessionReport report;
    report.set_failure(failure);
    Report(report);
  }

  void ReportStart(uint64_t session) {
    proto::SessionReport report;
    report.mutable_started()->set_session(session);
    report.mutable_started()->set_time(ToWire(std::chrono::steady_clock::now()));
    Report(report);
  }

  void ReportTrace(std::span<const std::byte> rest) {
    proto::SessionReport report;
    while (!rest.empty()) {
      const size_t size = std::min(rest.size(), kTracePartSize);
      report.set_trace_part(rest.data(), size);
      if (!Report(report)) return;
      rest = rest.subspan(size);
    }
  }

 private:
  std::mutex mutex_;
  MessageSocket socket_;
};

class Daemon {
 public:
  Daemon(RoleKind kind, std::string token) : kind_(kind), token_(std::move(token)) {}

  [[noreturn]] void Serve(const Fd& listener) {
    for (;;) {
      Fd socket = AcceptFrom(listener);
      if (strangers_ >= kMostStrangers) continue;
      ++strangers_;
      StartOsThread("connection", [this, socket = std::move(socket)]() mutable {
        Greet(MessageSocket(std::move(socket)));
      });
    }
  }

 private:
  void Greet(MessageSocket connection) {
    SetTimeout(connection.socket(), kHelloTimeout);
    proto::Hello hello;
    const bool received = connection.Receive(hello).has_value();
    --strangers_;
    if (!received) return;
    SetTimeout(connection.socket(), {});
    if (!TokensMatch(hello.token(), token_)) {
      SessionLine(std::move(connection)).ReportFailure("could not be started: the token is wrong");
    } else if (hello.has_start()) {
      RunSession(std::make_shared<SessionLine>(std::move(connection)), hello.start());
    } else {
      GiveChannel(hello.join().session(), hello.join().channel(), connection.socket());
    }
  }

  void RunSession(const std::shared_ptr<SessionLine>& line, const proto::StartSession& start) {
    if (start.role() != RoleName(kind_)) {
      return line->ReportFailure(
          StrCat("could not be started: its address is that of a ", RoleName(kind_), " daemon"));
    }
    Child child(kind_, start.child(), [line](const std::string& why) { line->ReportFailure(why); });
    const uint64_t session = Register(child);
    line->ReportStart(session);
    for (proto::Dial dial; line->Receive(dial);) {
      if (const absl::StatusOr<Fd> socket = JoinSessionAt(dial.address(), token_, dial.join());
          socket.ok()) {
        GiveChannel(session, dial.channel(), *socket);
      } else {
        line->ReportFailure(StrCat("cannot reach ", socket.status().message()));
      }
    }
    Unregister(session);
    child.KillAndWait();
    line->ReportTrace(trace::UsedPart(child.trace_memory()));
  }

  uint64_t Register(Child& child) {
    const std::lock_guard lock(mutex_);
    children_[++sessions_] = &child;
    return sessions_;
  }

  void Unregister(uint64_t session) {
    const std::lock_guard lock(mutex_);
    children_.erase(session);
  }

  // Memory cannot be shared between containers, so the channel has none.
  void GiveChannel(uint64_t session, const proto::OpenChannel& open, const Fd& socket) {
    const std::lock_guard lock(mutex_);
    if (const auto child = children_.find(session); child != children_.end()) {
      child->second->GiveChannel(open, socket, {});
    }
  }

  RoleKind kind_;
  std::string token_;
  std::atomic<int> strangers_ = 0;
  std::mutex mutex_;
  std::map<uint64_t, Child*> children_;
  uint64_t sessions_ = 0;
};

template <typename Value>
Value ValueOrExit(absl::StatusOr<Value> result) {
  if (result.ok()) return std::move(*result);
  std::fputs(StrCat("browsersim: ", result.status().message(), "\n").c_str(), stderr);
  Exit(ExitStatus::kBadInput);
}

}  // namespace

void RunDaemon(RoleKind kind, const std::string& address, const std::string& token_file) {
  // A container's first process gets no signal that it has no handler for.
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { std::_Exit(0); });
  Daemon daemon(kind, ValueOrExit(ReadOrMakeToken(token_file)));
  const Fd listener = ValueOrExit(ListenOn(address));
  std::fprintf(stderr, "The %s daemon listens on port %d.\n", RoleName(kind), PortOf(listener));
  daemon.Serve(listener);
}

absl::StatusOr<Fd> JoinSessionAt(const std::string& address, const std::string& token,
                                 const proto::JoinSession& join) {
  absl::StatusOr<Fd> socket = ConnectTo(address, TimePoint());
  if (!socket.ok()) return socket;
  proto::Hello hello;
  hello.set_token(token);
  *hello.mutable_join() = join;
  MessageSocket connection(std::move(*socket));
  connection.Send(hello);  // If this fails, the channel will be found closed.
  return std::move(connection.socket());
}

}  // namespace base::real
