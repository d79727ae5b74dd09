#pragma once

#include <string>
#include <unordered_map>

#include "network_proc/layer.h"
#include "network_proc/timeline.h"

namespace network {

// The Fetch standard's rules about origins and redirects, which a renderer cannot be trusted with:
// https://fetch.spec.whatwg.org/#main-fetch. One fetch may make several requests.
class Fetcher : public Layer {
 public:
  Fetcher(Timeline& timeline, Layer& http) : timeline_(timeline), http_(http) {}

  std::unique_ptr<Job> Start(const net::Request& request, Receiver& receiver) override;

 private:
  class Fetch;
  struct PreflightAnswer {
    net::ResponseHead head;
    base::TimePoint expires;
  };

  Timeline& timeline_;
  Layer& http_;
  std::unordered_map<std::string, PreflightAnswer> preflights_;  // By origin and URL.
};

}  // namespace network
