#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "net/message.h"
#include "network_proc/conditions.h"
#include "network_proc/timeline.h"

namespace network {

// The connections to one origin, and the requests that wait for one. As in Chromium, a connection
// is not tied to the request that caused it: whichever is ready first goes to the most urgent.
class ConnectionPool {
 public:
  // A request's place in the queue, and then its use of a connection.
  class Claim {
   public:
    // `on_ready` is told when the handshake began, or the present time if it waited for none.
    Claim(ConnectionPool& pool, net::Priority priority,
          std::function<void(base::TimePoint connect_start)> on_ready);
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim();

    // Without this, an HTTP/1.1 connection is closed: that is its only way to cancel a request.
    void AllowReuse() { reusable_ = true; }

   private:
    friend class ConnectionPool;
    using Queue = std::multimap<net::Priority, Claim*, std::greater<>>;

    ConnectionPool& pool_;
    Steps steps_;
    base::TimePoint queued_at_;
    std::function<void(base::TimePoint)> on_ready_;
    std::optional<Queue::iterator> place_;
    bool reusable_ = false;
  };

  ConnectionPool(Timeline& timeline, RoundTrips& round_trips, const Conditions& conditions,
                 bool uses_tls);

  // HTTP/2 carries many requests on one connection.
  bool is_http2() const { return is_http2_; }
  void SetHttp2(bool is_http2);

 private:
  void Dispatch(base::TimePoint connect_start);
  void Connect();

  Timeline& timeline_;
  Steps steps_;
  RoundTrips& round_trips_;
  int limit_;
  bool uses_tls_;
  bool is_http2_;
  Claim::Queue waiting_;
  int connecting_ = 0;
  int open_ = 0;
  int active_requests_ = 0;
};

}  // namespace network
