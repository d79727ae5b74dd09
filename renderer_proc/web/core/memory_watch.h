#pragma once

#include <cstdint>

namespace web {

class Agent;

// Tells the browser when the heaps of a renderer's agents together pass renderer.memory_limit. The
// operating system cannot tell that of a simulated process. Make it on the agent's thread.
class MemoryWatch {
 public:
  explicit MemoryWatch(Agent& agent);
  MemoryWatch(const MemoryWatch&) = delete;
  MemoryWatch& operator=(const MemoryWatch&) = delete;
  ~MemoryWatch();

 private:
  void Measure();

  Agent& agent_;
  int64_t counted_ = 0;
};

}  // namespace web
