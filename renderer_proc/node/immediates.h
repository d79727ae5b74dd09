#pragma once

#include <deque>

#include "renderer_proc/node/handle.h"

namespace node {

class Immediate;

// setImmediate, and the check phase.
class Immediates : public script::Object {
 public:
  explicit Immediates(NodeScope& scope);

  bool keeps_loop_alive() const { return referenced_count_ > 0; }
  // Runs those that are waiting. One that is added meanwhile waits for the next turn.
  void RunPhase();

  void Trace(script::Tracer& tracer) const override;

 private:
  Immediate& Set(const script::Value& callback, const script::Rest<script::Value>& arguments);

  NodeScope& scope_;
  std::deque<Immediate*> queue_;
  size_t referenced_count_ = 0;
};

}  // namespace node
