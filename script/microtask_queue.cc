#include "script/microtask_queue.h"

#include "js/Promise.h"
#include "script/internal/promise_job.h"
#include "script/internal/spidermonkey.h"
#include "script/reflect.h"

namespace script {

using internal::Context;

void MicrotaskQueue::Enqueue(const char* name, base::Closure work) {
  StopSkippingAwaits();
  queue_.emplace_back(name, std::move(work));
}

void MicrotaskQueue::EnqueueCall(const char* name, Raw function) {
  StopSkippingAwaits();
  queue_.emplace_back(name, function);
}

void MicrotaskQueue::StopSkippingAwaits() {
  if (std::exchange(engine_thinks_empty_, false)) JS::JobQueueMayNotBeEmpty(Context());
}

MicrotaskQueue::Description MicrotaskQueue::DescribeOldest() const {
  const Microtask& oldest = queue_.front();
  if (!oldest.name) return internal::DescribePromiseJob(oldest.function);
  return {oldest.name, DescribeFunction(oldest.function)};
}

void MicrotaskQueue::RunOldest(const base::JsLane& lane) {
  lane.CheckHasThread();
  Microtask& oldest = queue_.front();
  if (const std::unique_ptr<base::Closure> work = std::move(oldest.work)) {
    queue_.pop_front();
    return (*work)();
  }

  const bool is_promise_job = !oldest.name;
  const JS::RootedValue function(Context(), internal::FromRaw(oldest.function.raw()));
  queue_.pop_front();
  if (may_skip_awaits_ && is_promise_job && queue_.empty()) {
    engine_thinks_empty_ = true;
    JS::JobQueueIsEmpty(Context());
  }
  JS::RootedValue result(Context());
  const bool returned = JS::Call(Context(), JS::UndefinedHandleValue, function,
                                 JS::HandleValueArray::empty(), &result);
  // What runs next is no microtask, so its awaits must be queued.
  StopSkippingAwaits();
  internal::Check(returned);
}

void MicrotaskQueue::ClearKeptObjects() { JS::ClearKeptObjects(Context()); }

void MicrotaskQueue::Trace(Tracer& tracer) const {
  for (const Microtask& microtask : queue_) tracer.Visit(microtask.function);
}

}  // namespace script
