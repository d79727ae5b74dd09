#include "renderer_proc/node/tick_queue.h"

#include "renderer_proc/node/library.h"
#include "renderer_proc/web/core/agent.h"

namespace node {

using script::Promise;
using script::Value;

TickQueue::TickQueue(NodeScope& scope) : scope_(scope) {
  scope.loop().AddObserver(*this);
  scope.loop().ReplaceCheckpoint([this] { Drain(); });
  scope.agent().SetRejectionTracker([this](const Promise& promise, bool is_handled) {
    if (!is_handled) {
      rejected_.push_back(promise);
    } else if (!reported_.empty() && reported_.erase(promise.id())) {
      handled_late_.push_back(promise);
    }
  });
}

void TickQueue::WillRunTask(const loop::Task& /*task*/, base::TimePoint /*start*/) {
  ticks_.set_records_left(loop::EventLoop::RecordedMicrotasksPerTask());
}

void TickQueue::NextTick(const Value& callback, const script::Rest<Value>& arguments) {
  RequireCallback(callback);
  if (scope_.is_exiting()) return;
  if (arguments.empty()) return ticks_.EnqueueCall("nextTick", callback.raw());
  ticks_.Enqueue("nextTick", [this, callback, arguments] {
    scope_.ApplyCallback("nextTick", callback, Value(), arguments);
  });
}

// Each queue is emptied whole before the other gets its turn, so a tick that a microtask queues
// waits for every microtask. Rejections are judged only when both are empty.
void TickQueue::Drain() {
  loop::EventLoop& loop = scope_.loop();
  do {
    loop.Drain(ticks_);
    loop.Drain(loop.microtasks());
  } while (!ticks_.empty() || ProcessRejections());
}

bool TickQueue::ProcessRejections() {
  if (rejected_.empty() && handled_late_.empty()) return false;
  const auto emit = [this](auto steps) { scope_.loop().RunScript("rejection", {}, steps); };
  for (const Promise& promise : std::exchange(handled_late_, {})) {
    emit([&](const base::JsLane&) { scope_.Emit("rejectionHandled", promise); });
  }
  for (const Promise& promise : std::exchange(rejected_, {})) {
    if (promise.is_handled()) continue;
    reported_.insert(promise.id());
    emit([&](const base::JsLane&) {
      if (scope_.Emit("unhandledRejection", promise.result(), promise)) return;
      scope_.FailWith(script::Exception(CallLibrary("errors", "fromRejection", promise.result())),
                      "unhandledRejection");
    });
  }
  return true;
}

}  // namespace node
