#include "renderer_proc/web/core/memory_watch.h"

#include "proto/renderer.pb.h"
#include "proto/settings.pb.h"
#include "renderer_proc/web/core/agent.h"
#include "renderer_proc/web/core/agent_cluster.h"
#include "script/heap_size.h"

namespace web {

// A growing heap is collected again and again, and only what is left after that counts.
MemoryWatch::MemoryWatch(Agent& agent) : agent_(agent) {
  script::SetCollectionObserver([this] { agent_.Interrupt([this] { Measure(); }); });
}

MemoryWatch::~MemoryWatch() {
  script::SetCollectionObserver(nullptr);
  *agent_.services().agents.renderer_heap_size -= counted_;
}

void MemoryWatch::Measure() {
  const Services& services = agent_.services();
  const auto size = static_cast<int64_t>(script::HeapSize());
  const int64_t total = *services.agents.renderer_heap_size += size - std::exchange(counted_, size);
  if (total <= services.process.options().settings().renderer().memory_limit()) return;
  proto::RendererToBrowser message;
  message.mutable_out_of_memory();
  services.browser.Send("out of memory", message);
  agent_.loop().Stop();
  throw script::Terminated();
}

}  // namespace web
