#pragma once

#include "network_proc/layer.h"
#include "network_proc/timeline.h"
#include "proto/network.pb.h"

namespace network {

// Answers the requests that a routes file matches, in place of their server.
class RouteServer : public Layer {
 public:
  RouteServer(Timeline& timeline, Layer& servers, proto::Routes routes)
      : timeline_(timeline), servers_(servers), routes_(std::move(routes)) {}

  std::unique_ptr<Job> Start(const net::Request& request, Receiver& receiver) override;

 private:
  proto::Routes::Route* Find(const net::Url& url, std::string_view method);

  Timeline& timeline_;
  Layer& servers_;
  proto::Routes routes_;
};

}  // namespace network
