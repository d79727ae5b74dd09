#pragma once

#include <deque>
#include <memory>
#include <string>

#include "base/closure.h"
#include "base/lanes.h"
#include "script/object.h"

namespace script {

// Something that follows a chain of promises: a callback given to `then`, and the code after an
// `await`, run in the context that was current when they were set up.
class AsyncContext : public Object {
 public:
  // SpiderMonkey remembers one thing for its host about each callback, and that must be a global
  // object. So each context has an empty one, made on first use, that points back to it.
  Raw Carrier();
  static AsyncContext* CarriedBy(Raw carrier);

  void Trace(Tracer& tracer) const override { tracer.Visit(carrier_); }

 private:
  Traced carrier_;
};

// The engine puts promise jobs here, and the web's APIs their own microtasks. When the queue is
// drained is the event loop's business. Names are string literals, for the trace.
class MicrotaskQueue {
 public:
  // `kind` is what the trace calls one of these.
  explicit MicrotaskQueue(const char* kind = "microtask") : kind_(kind) {}

  void Enqueue(const char* name, base::Closure work);
  void EnqueueCall(const char* name, Raw function) { EnqueueCall(name, function, context_); }
  void EnqueueCall(const char* name, Raw function, AsyncContext* context);

  // May be null.
  AsyncContext* context() const { return context_; }
  void set_context(AsyncContext* context) { context_ = context; }

  bool empty() const { return queue_.empty(); }
  size_t size() const { return queue_.size(); }

  // For the trace: "then", and "onLoad app.js:12".
  struct Description {
    const char* name;
    std::string detail;
  };
  Description DescribeOldest() const;

  // How many more microtasks get records of their own in the trace, from when they are queued.
  void set_records_left(int count) { records_left_ = count; }
  // Zero if it has none.
  trace::Id oldest_trace_id() const { return queue_.front().trace_id; }

  // Takes out the oldest microtask and runs it. Throws what it throws.
  void RunOldest(const base::JsLane& lane);

  // An `await` in the last microtask would be next anyway, so the engine may go straight on
  // without queuing it. That is several times quicker, but hides the microtask.
  void set_may_skip_awaits(bool may) { may_skip_awaits_ = may; }

  // Lets go of the WeakRef targets that were looked at since the last call.
  static void ClearKeptObjects();

  void Clear() { queue_.clear(); }
  void Trace(Tracer& tracer) const;

 private:
  struct Microtask {
    Microtask(const char* name, Raw function, AsyncContext* context)
        : name(name), function(function), context(context) {}
    Microtask(const char* name, base::Closure work)
        : name(name), work(std::make_unique<base::Closure>(std::move(work))) {}

    const char* name;  // Null for a promise job.
    Traced function;
    AsyncContext* context = nullptr;
    trace::Id trace_id = 0;
    std::unique_ptr<base::Closure> work;  // When there is no function.
  };
  void DidEnqueue();
  void StopSkippingAwaits();

  const char* kind_;
  std::deque<Microtask> queue_;
  AsyncContext* context_ = nullptr;
  int records_left_ = 0;
  bool may_skip_awaits_ = false;
  bool engine_thinks_empty_ = false;
};

}  // namespace script
