#pragma once

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "renderer_proc/node/node_scope.h"
#include "script/microtask_queue.h"

namespace node {

// What Node does in place of a microtask checkpoint: processTicksAndRejections.
class TickQueue : public script::Object, private loop::TaskObserver {
 public:
  explicit TickQueue(NodeScope& scope);

  void NextTick(const script::Value& callback, const script::Rest<script::Value>& arguments);

  void Trace(script::Tracer& tracer) const override { ticks_.Trace(tracer); }

 private:
  void WillRunTask(const loop::Task& task, base::TimePoint start) override;
  void Drain();
  // Returns whether any script ran, which may have queued more.
  bool ProcessRejections();

  NodeScope& scope_;
  script::MicrotaskQueue ticks_{"tick"};
  std::vector<script::Promise> rejected_;
  std::vector<script::Promise> handled_late_;
  absl::flat_hash_set<uint64_t> reported_;
};

}  // namespace node
