#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "renderer_proc/web/events/event_target.h"
#include "script/value.h"

namespace web {

// DOM, "Aborting ongoing activities".
class AbortSignal : public EventTarget {
 public:
  static const script::Interface<AbortSignal> kInterface;

  bool aborted() const { return !reason_.is_undefined(); }
  script::Value reason() const { return reason_; }
  void ThrowIfAborted() const;

  // DOM's "signal abort". Undefined stands for an AbortError.
  void SignalAbort(const script::Value& reason = {});

  // Has `steps` run on abort, before the `abort` event; never, if that has happened already. The
  // signal keeps `owner`, which may be null, alive until then, so `steps` may point to it.
  enum class AlgorithmId : uint64_t {};
  AlgorithmId AddAlgorithm(script::Object* owner, std::function<void()> steps);
  void RemoveAlgorithm(AlgorithmId id) { algorithms_.erase(id); }

  // Makes this new signal abort when any of `signals` does: "create a dependent abort signal".
  void DependOn(const std::vector<script::Root<AbortSignal>>& signals);

  void Trace(script::Tracer& tracer) const override;
  bool HasPendingActivity() const override;

 private:
  struct Algorithm {
    script::Object* owner;
    std::function<void()> steps;
    void Trace(script::Tracer& tracer) const { tracer.Visit(owner); }
  };
  void AddSource(AbortSignal& source);
  void RunAbortSteps();

  script::Traced reason_;
  std::map<AlgorithmId, Algorithm> algorithms_;
  uint64_t algorithms_added_ = 0;
  bool is_dependent_ = false;
  std::vector<script::Weak<AbortSignal>> sources_;
  std::vector<script::Weak<AbortSignal>> dependents_;
};

class AbortController : public script::Object {
 public:
  static const script::Interface<AbortController> kInterface;

  // A TaskController brings a signal of its own kind.
  explicit AbortController(AbortSignal& signal) : signal_(&signal) {}

  AbortSignal& signal() const { return *signal_; }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(signal_); }

 private:
  AbortSignal* signal_;
};

}  // namespace web
