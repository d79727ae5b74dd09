#include "base/real/tcp.h"

#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <thread>

#include "absl/functional/function_ref.h"
#include "base/strings.h"

namespace base::real {
namespace {

constexpr Duration kRetryPeriod = 50ms;
constexpr std::chrono::seconds kConnectTimeout(2);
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

using Places = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;

absl::StatusOr<Places> LookUp(const std::string& address) {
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
  return Places(found, freeaddrinfo);
}

// Returns the first socket for which `use` works, among those that the address stands for.
absl::StatusOr<Fd> Open(const std::string& address,
                        absl::FunctionRef<bool(const Fd&, const addrinfo&)> use) {
  const absl::StatusOr<Places> places = LookUp(address);
  if (!places.ok()) return places.status();
  int error = 0;
  for (const addrinfo* found = places->get(); found; found = found->ai_next) {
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

absl::StatusOr<std::vector<std::string>> Resolve(const std::string& address) {
  const absl::StatusOr<Places> places = LookUp(address);
  if (!places.ok()) return places.status();
  std::vector<std::string> addresses;
  for (const addrinfo* place = places->get(); place; place = place->ai_next) {
    std::array<char, NI_MAXHOST> host = {};
    getnameinfo(place->ai_addr, place->ai_addrlen, host.data(), host.size(), nullptr, 0,
                NI_NUMERICHOST);
    addresses.push_back(host.data() + address.substr(address.rfind(':')));
  }
  std::ranges::sort(addresses);
  return addresses;
}

absl::StatusOr<Fd> ConnectTo(const std::string& address) {
  return Open(address, [](const Fd& socket, const addrinfo& place) {
    TuneConnection(socket);
    SetTimeout(socket, kConnectTimeout);
    return connect(socket.get(), place.ai_addr, place.ai_addrlen) == 0;
  });
}

bool AwaitData(const Fd& socket, Duration wait) {
  pollfd wanted = {.fd = socket.get(), .events = POLLIN};
  return TEMP_FAILURE_RETRY(poll(&wanted, 1, static_cast<int>(ToMilliseconds(wait)))) > 0;
}

void SetTimeout(const Fd& socket, std::chrono::seconds timeout) {
  const timeval limit = {.tv_sec = timeout.count()};
  setsockopt(socket.get(), SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
  setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
}

}  // namespace base::real
