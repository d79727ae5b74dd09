#include "script/microtask_queue.h"

#include "js/GlobalObject.h"
#include "js/Promise.h"
#include "js/RealmOptions.h"
#include "script/internal/promise_job.h"
#include "script/internal/spidermonkey.h"
#include "script/reflect.h"

namespace script {

using internal::Context;

namespace {

constexpr size_t kContextSlot = 0;
constexpr JSClassOps kCarrierOps = {.trace = JS_GlobalObjectTraceHook};
constexpr JSClass kCarrierClass = {"Object", JSCLASS_GLOBAL_FLAGS, &kCarrierOps};

}  // namespace

Raw AsyncContext::Carrier() {
  if (carrier_.is_undefined()) {
    JS::RealmOptions options;
    options.creationOptions().setExistingCompartment(JS::CurrentGlobalOrNull(Context()));
    JSObject* global = internal::Check(JS_NewGlobalObject(Context(), &kCarrierClass, nullptr,
                                                          JS::DontFireOnNewGlobalHook, options));
    JS::SetReservedSlot(global, kContextSlot, internal::FromRaw(wrapper().raw()));
    carrier_ = internal::ValueOf(global);
  }
  return carrier_.raw();
}

AsyncContext* AsyncContext::CarriedBy(Raw carrier) {
  const JS::Value wrapper = JS::GetReservedSlot(internal::ObjectOf(carrier), kContextSlot);
  return static_cast<AsyncContext*>(internal::ValueOf(wrapper).object());
}

void MicrotaskQueue::Enqueue(const char* name, base::Closure work) {
  queue_.emplace_back(name, std::move(work));
  DidEnqueue();
}

void MicrotaskQueue::EnqueueCall(const char* name, Raw function, AsyncContext* context) {
  queue_.emplace_back(name, function, context);
  DidEnqueue();
}

void MicrotaskQueue::DidEnqueue() {
  StopSkippingAwaits();
  if (records_left_ == 0) return;
  --records_left_;
  queue_.back().trace_id = trace::Post(kind_);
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
  AsyncContext* outer_context = std::exchange(context_, oldest.context);
  queue_.pop_front();
  if (may_skip_awaits_ && is_promise_job && queue_.empty()) {
    engine_thinks_empty_ = true;
    JS::JobQueueIsEmpty(Context());
  }
  JS::RootedValue result(Context());
  const bool returned = JS::Call(Context(), JS::UndefinedHandleValue, function,
                                 JS::HandleValueArray::empty(), &result);
  context_ = outer_context;
  // What runs next is no microtask, so its awaits must be queued.
  StopSkippingAwaits();
  internal::Check(returned);
}

void MicrotaskQueue::ClearKeptObjects() { JS::ClearKeptObjects(Context()); }

void MicrotaskQueue::Trace(Tracer& tracer) const {
  tracer.Visit(context_);
  for (const Microtask& microtask : queue_) tracer.Visit(microtask.function, microtask.context);
}

}  // namespace script
