// The program that `browsersim serve` becomes. Its one argument is a ServeOptions, as JSON.

#include <arpa/inet.h>
#include <httplib.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <csignal>
#include <iostream>

#include "base/exit_status.h"
#include "base/os_thread.h"
#include "viewer/server/site.h"

namespace viewer {
namespace {

// The browser keeps a user's work by port, so the same one is tried each time.
constexpr int kUsualPort = 8417;
// A request holds its thread while it waits for a run, so there are enough for a class.
constexpr size_t kThreads = 128;

// For "all addresses", the first by which another machine could reach this one.
std::string AddressToShow(const std::string& host) {
  // A container is reached by its host's name, which it cannot know.
  if (const char* given = std::getenv("BROWSERSIM_SHOWN_HOST")) return given;
  if (host != "0.0.0.0" && host != "::") {
    return host.find(':') == std::string::npos ? host : "[" + host + "]";
  }
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return MachineName();
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> all(first, freeifaddrs);
  for (const ifaddrs* entry = first; entry; entry = entry->ifa_next) {
    if (entry->ifa_addr && entry->ifa_addr->sa_family == AF_INET &&
        (entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING) {
      return inet_ntoa(reinterpret_cast<const sockaddr_in*>(entry->ifa_addr)->sin_addr);
    }
  }
  return MachineName();
}

// Returns the port.
int Bind(httplib::Server& server, const proto::ServeOptions& options) {
  int listener = -1;
  // The library's default, SO_REUSEPORT, would let two servers share a port without a word.
  server.set_socket_options([&listener](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    listener = socket;
  });
  int port = options.has_port() ? options.port() : kUsualPort;
  if (port == 0 || !server.bind_to_port(options.host(), port)) {
    port = options.port() == 0 ? server.bind_to_any_port(options.host()) : -1;
  }
  server.set_socket_options(nullptr);
  if (port < 0) {
    throw Problem("cannot listen on ", options.host(),
                  options.port() ? base::StrCat(", port ", options.port()) : "",
                  ": it is in use, or not this machine's");
  }
  // The library asks for a backlog of five, and the sixth student would wait a second to retry.
  listen(listener, SOMAXCONN);
  return port;
}

[[noreturn]] void Serve(const proto::ServeOptions& options) {
  const proto::Welcome welcome = MakeWelcome(options);
  if (!welcome.problems().empty()) throw Problem(welcome.problems(0));
  if (options.classroom() && IsLoopback(options.host())) {
    std::cerr << "browsersim: students on other machines need --host, as in --host 0.0.0.0\n";
  }

  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  Access access(options.host(), options.classroom());
  Runner runner(options.allow_network());
  httplib::Server server;
  server.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  // An idle connection would hold a thread.
  server.set_keep_alive_max_count(1);
  server.set_tcp_nodelay(true);
  AddRoutes(server, options, access, runner);

  const std::string address =
      base::StrCat("http://", AddressToShow(options.host()), ":", Bind(server, options), "/");
  std::cout << "The viewer is at " << address << "#token=" << access.owner_token() << '\n';
  if (options.classroom()) {
    std::cout << "Students join at " << address << "#class=" << access.class_code() << '\n';
  }
  std::cout << std::flush;

  base::StartOsThread("signals", [&] {
    int signal = 0;
    sigwait(&signals, &signal);
    // Stopping does nothing to a server that has not yet begun to listen.
    while (!server.is_running()) std::this_thread::yield();
    access.StopEverybody();
    server.stop();
  });
  server.listen_after_bind();
  base::Exit(base::ExitStatus::kOk);
}

}  // namespace
}  // namespace viewer

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw viewer::Problem("start the viewer with `browsersim serve`");
    proto::ServeOptions options;
    viewer::FromJson(argv[1], options);
    viewer::Serve(options);
  } catch (const viewer::Problem& problem) {
    std::cerr << "browsersim: " << problem.what() << '\n';
    base::Exit(base::ExitStatus::kBadInput);
  }
}
