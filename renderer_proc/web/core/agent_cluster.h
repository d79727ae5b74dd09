#pragma once

#include <atomic>
#include <cstdint>

#include "renderer_proc/web/messaging/broadcast_registry.h"

namespace web {

// What the agents of one renderer, the page and its workers, know of each other.
struct AgentCluster {
  std::atomic<uint64_t> workers_started = 0;
  BroadcastRegistry broadcast_channels;
};

}  // namespace web
