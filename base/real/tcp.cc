#include "base/real/tcp.h"

#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cstring>
#include <memory>
#include <thread>

#include "absl/functional/function_ref.h"
#include "base/strings.h"

namespace base::real {
namespace {

constexpr Duration kRetryPeriod = 50ms;
constexpr std::chrono::seconds kConnectTimeout(5);
// A peer that vanished without closing is given up after about ten probes.
constexpr int kSecondsBetweenProbes = 2;

void SetOption(const Fd& socket, int level, int name, int value) {
  setsockopt(socket.get(), level, name, &value, sizeof value);
}

void TuneConnection(const Fd& socket) {
  SetOption(socket, IPPROTO_TCP, TCP_NODELAY, 1);
  SetOption(socket, SOL_SOCKET, SO_KEEPALIVE, 1);
  SetOption(socket, IPPROTO_TCP, TCP_KEEPIDLE, kSecondsBetweenProbes);
  SetOption(socket, IPPROTO_TCP, TCP_KEEPINTVL, kSecondsBetweenProbes);
}

// Returns the first socket for which `use` works, among those that the address stands for.
absl::StatusOr<Fd> Open(const std::string& address,
                        absl::FunctionRef<bool(const Fd&, const addrinfo&)> use) {
  const size_t colon = address.rfind(':');
  if (colon == std::string::npos || colon == 0) {
    return absl::InvalidArgumentError(StrCat(address, " is not HOST:PORT"));
  }
  const std::string host(Trim(std::string_view(address).substr(0, colon), "[]"));
  const addrinfo wanted = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), &address[colon + 1], &wanted, &found)) {
    return absl::UnavailableError(StrCat(address, ": ", gai_strerror(error)));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);
  int error = 0;
  for (; found; found = found->ai_next) {
    Fd candidate(socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (candidate && use(candidate, *found)) return candidate;
    error = errno == EINPROGRESS ? ETIMEDOUT : errno;
  }
  return absl::UnavailableError(StrCat(address, ": ", std::strerror(error)));
}

}  // namespace

absl::StatusOr<Fd> ListenOn(const std::string& address) {
  return Open(address, [](const Fd& socket, const addrinfo& place) {
    SetOption(socket, SOL_SOCKET, SO_REUSEADDR, 1);
    return bind(socket.get(), place.ai_addr, place.ai_addrlen) == 0 &&
           listen(socket.get(), SOMAXCONN) == 0;
  });
}

Fd AcceptFrom(const Fd& listener) {
  for (;;) {
    if (Fd socket(accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC)); socket) {
      TuneConnection(socket);
      return socket;
    }
    std::this_thread::sleep_for(kRetryPeriod);  // Out of descriptors, or the caller gave up.
  }
}

int PortOf(const Fd& listener) {
  sockaddr_in6 place = {};  // An IPv4 address has its port in the same spot.
  socklen_t size = sizeof place;
  getsockname(listener.get(), reinterpret_cast<sockaddr*>(&place), &size);
  return ntohs(place.sin6_port);
}

absl::StatusOr<Fd> ConnectTo(const std::string& address, TimePoint deadline) {
  for (;; std::this_thread::sleep_for(kRetryPeriod)) {
    absl::StatusOr<Fd> connection = Open(address, [](const Fd& socket, const addrinfo& place) {
      TuneConnection(socket);
      SetTimeout(socket, kConnectTimeout);
      return connect(socket.get(), place.ai_addr, place.ai_addrlen) == 0;
    });
    if (!absl::IsUnavailable(connection.status()) || std::chrono::steady_clock::now() > deadline) {
      return connection;
    }
  }
}

void SetTimeout(const Fd& socket, std::chrono::seconds timeout) {
  const timeval limit = {.tv_sec = timeout.count()};
  setsockopt(socket.get(), SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
  setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
}

}  // namespace base::real
