#pragma once

#include "network_proc/fetcher.h"
#include "network_proc/http_cache.h"
#include "network_proc/local_server.h"
#include "network_proc/route_server.h"
#include "network_proc/shaped_network.h"

namespace proto {
class Settings;
}

namespace network {

// All the layers above the real servers, put together as the settings say. It has no thread, clock
// or socket.
class Stack : public Layer {
 public:
  Stack(Timeline& timeline, Layer& real_servers, const proto::Settings& settings, uint64_t seed,
        const proto::ServeLocalPages& pages);

  std::unique_ptr<Job> Start(const net::Request& request, Receiver& receiver) override {
    return fetcher_.Start(request, receiver);
  }

 private:
  // Takes the place of the real servers when network.real_servers is false.
  class NoServers : public Layer {
   public:
    explicit NoServers(Timeline& timeline) : timeline_(timeline) {}
    std::unique_ptr<Job> Start(const net::Request& request, Receiver& receiver) override;

   private:
    Timeline& timeline_;
  };

  NoServers no_servers_;
  LocalServer local_server_;
  RouteServer route_server_;
  ShapedNetwork network_;
  HttpCache cache_;
  Fetcher fetcher_;
};

}  // namespace network
