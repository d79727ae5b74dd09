#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "network_proc/layer.h"
#include "network_proc/timeline.h"

namespace network {

// Keeps responses in memory, and reuses or revalidates them: https://www.rfc-editor.org/rfc/rfc9111
// Simplified: only a 200 to a GET is kept, one for each URL, and a full cache takes no more.
class HttpCache : public Layer {
 public:
  // With `earlier_visit` the cache is warm: before it first looks for a URL, it loads it from that
  // layer, which takes no modelled time, as a visit just before this one would have.
  HttpCache(Timeline& timeline, Layer& network, Layer* earlier_visit)
      : timeline_(timeline), network_(network), earlier_visit_(earlier_visit) {}

  std::unique_ptr<Job> Start(const net::Request& request, Receiver& receiver) override;

 private:
  class CacheJob;
  struct Entry {
    Head head;
    std::string body;
    net::HeaderList request_headers;  // For Vary.
    base::TimePoint received;
  };

  std::shared_ptr<Entry> Find(const net::Request& request) const;
  void Store(const std::string& key, std::shared_ptr<Entry> entry);
  void Remove(const std::string& key);

  Timeline& timeline_;
  Layer& network_;
  Layer* earlier_visit_;
  std::unordered_map<std::string, std::shared_ptr<Entry>> entries_;
  std::unordered_set<std::string> visited_;
  size_t size_ = 0;
};

}  // namespace network
