#pragma once

#include <set>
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

  // Chromium: a page from the web may not reach into this machine, not even to run a script or show
  // an image. Only the origin's own pages, and navigations, may ask it for anything.
  void KeepPrivate(const std::string& origin) { private_origins_.insert(origin); }

  std::unique_ptr<Job> Start(const net::Request& request, Receiver& receiver) override;

 private:
  class Fetch;
  struct PreflightAnswer {
    net::ResponseHead head;
    base::TimePoint expires;
  };

  Timeline& timeline_;
  Layer& http_;
  std::set<std::string> private_origins_;
  std::unordered_map<std::string, PreflightAnswer> preflights_;  // By origin and URL.
};

}  // namespace network
