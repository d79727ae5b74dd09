#include "base/real/daemon.h"

#include <csignal>
#include <future>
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

// The daemon's end of a session's connection. Any thread may report on it.
class SessionLine {
 public:
  explicit SessionLine(MessageSocket socket) : socket_(std::move(socket)) {}

  bool HasCommand(Duration wait) { return AwaitData(socket_.socket(), wait); }
  bool Receive(proto::SessionCommand& command) const {
    return socket_.Receive(command).has_value();
  }

  template <typename Fill>
  void Report(const Fill& fill) {
    proto::SessionReport report;
    fill(report);
    const std::lock_guard lock(mutex_);
    socket_.Send(report);
  }

  void ReportFailure(const std::string& failure) {
    Report([&](auto& report) { report.set_failure(failure); });
  }

  // The trace is sent as it grows, so that it outlives a container that is killed.
  void ReportTrace(const Child& child) {
    follower_.CatchUp(child.trace_memory(), [this](size_t offset, auto bytes) {
      Report([&](auto& report) {
        report.mutable_trace_part()->set_offset(offset);
        report.mutable_trace_part()->set_bytes(bytes.data(), bytes.size());
      });
    });
  }

 private:
  std::mutex mutex_;
  MessageSocket socket_;
  trace::Follower follower_;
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
    const bool has_token = TokensMatch(hello.token(), token_);
    if (has_token && hello.has_join()) {
      return GiveChannel(hello.join().session(), hello.join().channel(), connection.socket());
    }
    SessionLine line(std::move(connection));
    if (!has_token) return line.ReportFailure("could not be started: the token is wrong");
    RunSession(line, hello.start());
  }

  void RunSession(SessionLine& line, const proto::StartSession& start) {
    if (start.role() != RoleName(kind_)) {
      return line.ReportFailure(
          StrCat("could not be started: its address is that of a ", RoleName(kind_), " daemon"));
    }
    Child child(kind_, start.child(),
                {.on_exit = [&line](const std::string& why) { line.ReportFailure(why); },
                 .on_stop =
                     [&line](bool stopped) {
                       line.Report([=](auto& report) { report.set_stopped(stopped); });
                     }});
    const uint64_t session = Register(child);
    line.Report([=](auto& report) {
      report.mutable_started()->set_session(session);
      report.mutable_started()->set_time(ToWire(std::chrono::steady_clock::now()));
    });
    std::future<void> last_dial;
    for (proto::SessionCommand command;;) {
      line.ReportTrace(child);
      line.Report([](auto& /*no body*/) {});
      if (!line.HasCommand(kHeartbeatPeriod)) continue;
      if (!line.Receive(command)) break;
      if (command.has_dial()) {
        last_dial = Dial(session, command.dial(), std::move(last_dial));
      } else {
        child.Signal(command.signal());
      }
    }
    Unregister(session);
    child.EndAndWait();
    line.ReportTrace(child);
  }

  // On a thread of its own, since a container that has just gone takes seconds not to answer. The
  // channels still come in order, or one to a dead process could replace the one to its successor.
  std::future<void> Dial(uint64_t session, const proto::SessionCommand::Dial& dial,
                         std::future<void> earlier) {
    std::packaged_task connect([this, session, dial, earlier = std::move(earlier)]() mutable {
      const Fd socket = JoinSessionAt(dial.address(), token_, dial.join());
      if (earlier.valid()) earlier.get();
      GiveChannel(session, dial.channel(), socket);
    });
    std::future<void> given = connect.get_future();
    StartOsThread("dial", std::move(connect));
    return given;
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

Fd JoinSessionAt(const std::string& address, const std::string& token,
                 const proto::JoinSession& join) {
  absl::StatusOr<Fd> socket = ConnectTo(address);
  if (!socket.ok()) return std::move(MakeSocketPair()[0]);
  proto::Hello hello;
  hello.set_token(token);
  *hello.mutable_join() = join;
  MessageSocket connection(std::move(*socket));
  connection.Send(hello);  // If this fails, the channel will be found closed.
  return std::move(connection.socket());
}

}  // namespace base::real
