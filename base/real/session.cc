#include "base/real/session.h"

#include <sys/socket.h>

#include <algorithm>
#include <cstring>
#include <thread>

#include "base/os_thread.h"
#include "base/real/daemon.h"
#include "base/real/tcp.h"
#include "base/real/token.h"
#include "base/strings.h"

namespace base::real {
namespace {

constexpr Duration kRetryPeriod = 100ms;
// A daemon that has said nothing for this long is paused or cut off.
constexpr Duration kLongestSilence = 10 * kHeartbeatPeriod;

TimePoint Now() { return std::chrono::steady_clock::now(); }

}  // namespace

Session::Session(Request request, Child::Listener listener)
    : request_(std::move(request)), listener_(std::move(listener)) {
  std::promise<Place> place;
  place_ = place.get_future();
  std::packaged_task run([this, place = std::move(place)]() mutable {
    place.set_value(Start());
    if (line_.socket()) Follow();
  });
  followed_ = run.get_future();
  StartOsThread(StrCat("wait ", request_.start.role()), std::move(run));
}

void Session::Send(const proto::SessionCommand& command) {
  const std::lock_guard lock(mutex_);
  if (line_.socket()) {
    line_.Send(command);
  } else {
    unsent_.push_back(command);
  }
}

void Session::End() {
  const std::lock_guard lock(mutex_);
  over_ = true;
  if (line_.socket()) {
    shutdown(line_.socket().get(), SHUT_WR);
  } else {
    silent_ = true;
  }
}

std::span<const std::byte> Session::AwaitTrace() {
  while (!silent_ && followed_.wait_for(kHeartbeatPeriod) != std::future_status::ready) {
  }
  return trace_memory_.bytes();
}

Session::Place Session::Start() {
  const TimePoint deadline = Now() + request_.patience;
  for (Place place; !over_; std::this_thread::sleep_for(kRetryPeriod)) {
    const absl::Status status = TryEachDaemon(place);
    if (status.ok()) return place;
    if (!absl::IsUnavailable(status) || Now() > deadline) Fail(std::string(status.message()));
  }
  return {};
}

absl::Status Session::TryEachDaemon(Place& place) {
  const auto addresses = Resolve(request_.address);
  absl::Status status = addresses.status();
  for (size_t i = 0; addresses.ok() && i < addresses->size(); ++i) {
    status = TryDaemon((*addresses)[(request_.turn + i) % addresses->size()], place);
    if (!absl::IsUnavailable(status)) return status;
  }
  return {status.code(), StrCat("could not be started: ", status.message())};
}

// Only "unavailable" is worth another try.
absl::Status Session::TryDaemon(const std::string& address, Place& place) {
  absl::StatusOr<Fd> socket = ConnectTo(address);
  if (!socket.ok()) return socket.status();
  // A daemon makes the token before it listens.
  const absl::StatusOr<std::string> token = ReadToken(request_.token_file);
  if (!token.ok()) {
    return absl::AbortedError(StrCat("could not be started: ", token.status().message()));
  }
  proto::Hello hello;
  hello.set_token(*token);
  *hello.mutable_start() = request_.start;
  MessageSocket line(std::move(*socket));
  proto::SessionReport report;
  const TimePoint asked = Now();
  if (!line.Send(hello) || !line.Receive(report)) {
    return absl::UnavailableError(StrCat("no daemon answers at ", address));
  }
  if (report.has_failure()) return absl::AbortedError(report.failure());
  if (const TimePoint theirs = FromWire(report.started().time());
      theirs < asked || theirs > Now()) {
    return absl::AbortedError(
        "has a clock of its own; all containers of a run must be on one machine");
  }

  const std::lock_guard lock(mutex_);
  if (over_) return absl::OkStatus();
  place = {address, *token, report.started().session()};
  line_ = std::move(line);
  for (const proto::SessionCommand& command : std::exchange(unsent_, {})) line_.Send(command);
  return absl::OkStatus();
}

void Session::Follow() {
  bool stopped = false;
  for (proto::SessionReport report;;) {
    const bool silent = !AwaitData(line_.socket(), kLongestSilence);
    if (silent_.exchange(silent) != silent && !over_) listener_.on_stop(silent || stopped);
    if (silent && over_) break;
    if (silent) continue;
    if (!line_.Receive(report)) break;
    if (report.has_failure()) Fail(report.failure());
    if (report.has_stopped()) listener_.on_stop(stopped = report.stopped());
    const std::string& bytes = report.trace_part().bytes();
    const uint64_t offset = std::min<uint64_t>(report.trace_part().offset(), trace::kBufferSize);
    std::memcpy(trace_memory_.bytes().data() + offset, bytes.data(),
                std::min<size_t>(bytes.size(), trace::kBufferSize - offset));
  }
  Fail(StrCat("was lost with its daemon at ", request_.address));
  const std::lock_guard lock(mutex_);
  line_.socket() = {};
}

void Session::Fail(const std::string& why) {
  if (!over_.exchange(true)) listener_.on_exit(why);
}

}  // namespace base::real
