#include "network_proc/connection_pool.h"

#include <algorithm>

namespace network {
namespace {

// What HTTP/2 asks every server to allow, and what Chromium assumes until told otherwise.
constexpr int kMaxStreams = 100;

}  // namespace

ConnectionPool::Claim::Claim(ConnectionPool& pool, net::Priority priority,
                             std::function<void(base::TimePoint)> on_ready)
    : pool_(pool),
      steps_(pool.timeline_),
      queued_at_(steps_.now()),
      on_ready_(std::move(on_ready)),
      place_(pool.waiting_.emplace(priority, this)) {
  pool_.Dispatch(steps_.now());
}

ConnectionPool::Claim::~Claim() {
  if (place_) {
    pool_.waiting_.erase(*place_);
    return;
  }
  --pool_.active_requests_;
  if (!reusable_ && !pool_.is_http2_ && pool_.open_ > 0) --pool_.open_;
  pool_.Dispatch(steps_.now());
}

ConnectionPool::ConnectionPool(Timeline& timeline, RoundTrips& round_trips,
                               const Conditions& conditions, bool uses_tls)
    : timeline_(timeline),
      steps_(timeline),
      round_trips_(round_trips),
      limit_(conditions.connections_per_host),
      uses_tls_(uses_tls),
      is_http2_(conditions.http2) {}

void ConnectionPool::SetHttp2(bool is_http2) {
  is_http2_ = is_http2;
  Dispatch(steps_.now());
}

void ConnectionPool::Dispatch(base::TimePoint connect_start) {
  const int capacity = is_http2_ && open_ > 0 ? kMaxStreams : open_;
  while (!waiting_.empty() && active_requests_ < capacity) {
    Claim& claim = *waiting_.begin()->second;
    waiting_.erase(waiting_.begin());
    claim.place_.reset();
    ++active_requests_;
    claim.steps_.Soon(
        [&claim, connect_start] { claim.on_ready_(std::max(connect_start, claim.queued_at_)); });
  }
  const int limit = is_http2_ ? 1 : limit_;
  while (connecting_ < std::ssize(waiting_) && open_ + connecting_ < limit) Connect();
}

// TCP's handshake takes a round trip, and that of TLS 1.3 another.
// Simplified: there is no DNS look-up and no slow start.
void ConnectionPool::Connect() {
  ++connecting_;
  base::Duration handshake = round_trips_.Next();
  if (uses_tls_) handshake += round_trips_.Next();
  steps_.After(handshake, [this, start = steps_.now()] {
    --connecting_;
    ++open_;
    Dispatch(start);
  });
}

}  // namespace network
