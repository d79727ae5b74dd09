#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "net/message.h"

namespace network {

enum class Phase { kQueueing, kConnecting, kSending, kWaiting, kReceiving, kCache };

// One request's row in the trace's waterfall.
class RequestTrace {
 public:
  RequestTrace(const net::Request& request, base::TimePoint start, Phase first = Phase::kQueueing)
      : request_(request), starts_{{first, start}} {}

  // Ends the phase before.
  void Begin(Phase phase, base::TimePoint time) { starts_.push_back({phase, time}); }
  // A real server's handshake is known only after the request has waited for it.
  void MoveFromWaitingToConnecting(base::Duration time);

  // Writes the row. `outcome` is a status or an error.
  void Finish(base::TimePoint end, std::string_view outcome, uint64_t body_size) const;

 private:
  struct Start {
    Phase phase;
    base::TimePoint time;
  };

  const net::Request& request_;
  std::vector<Start> starts_;
};

}  // namespace network
