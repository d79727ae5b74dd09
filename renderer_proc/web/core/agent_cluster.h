#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "renderer_proc/web/messaging/broadcast_registry.h"
#include "renderer_proc/web/messaging/port_bridge.h"

namespace proto {
class StorageContents;
}

namespace web {

// What the agents of one page, its own and its workers', have in common.
struct AgentCluster {
  explicit AgentCluster(BrowserLink& browser) : broadcast_channels(browser), ports(browser) {}

  // Holds this and the Services. A worker keeps it, since it may end a moment after its page.
  std::weak_ptr<void> owner;
  // Its workers' numbers follow this, so that every agent of a run has one of its own.
  uint64_t page_agent_number = 0;
  std::atomic<uint64_t> workers_started = 0;
  BroadcastRegistry broadcast_channels;
  PortBridge ports;
  // In bytes, for all the pages of the process.
  std::atomic<int64_t>* renderer_heap_size = nullptr;
  // The browser's answer, for a main thread that is blocked on it.
  std::atomic<std::shared_ptr<const proto::StorageContents>> storage_contents;
};

}  // namespace web
