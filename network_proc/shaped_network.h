#pragma once

#include <map>
#include <string>

#include "network_proc/conditions.h"
#include "network_proc/connection_pool.h"
#include "network_proc/layer.h"
#include "network_proc/link.h"

namespace network {

// The way to the servers. A request queues for a connection, is sent, waits a round trip and is
// received. Each of these phases takes what the conditions say, and is written to the trace.
class ShapedNetwork : public Layer {
 public:
  ShapedNetwork(Timeline& timeline, Layer& servers, const Conditions& conditions, uint64_t seed);

  std::unique_ptr<Job> Start(const net::Request& request, Receiver& receiver) override;

 private:
  class Transaction;

  Timeline& timeline_;
  Layer& servers_;
  Conditions conditions_;
  RoundTrips round_trips_;
  Link uplink_;
  Link downlink_;
  std::map<std::string, ConnectionPool> pools_;  // By origin.
};

}  // namespace network
