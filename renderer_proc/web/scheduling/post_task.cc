#include "renderer_proc/web/scheduling/post_task.h"

#include <cmath>

#include "renderer_proc/web/timing/hooks.h"
#include "script/bindings.h"
#include "script/reflect.h"

namespace web {
namespace {

using script::Promise;
using script::Value;

// One call of postTask or, with no callback, of yield.
class PostedTask : public script::Object {
 public:
  PostedTask(GlobalScope& scope, SchedulingState& state, const Value& callback)
      : scope_(scope), state_(&state), callback_(callback), promise_(Promise::New()) {}

  Promise Post(std::chrono::milliseconds delay) {
    AbortSignal* signal = state_->abort_source();
    if (signal && signal->aborted()) {
      promise().Reject(signal->reason());
      return promise();
    }
    if (signal) algorithm_ = signal->AddAlgorithm(this, [this] { Abort(); });

    loop::Task task = {state_->queues().Take(is_continuation()),
                       is_continuation() ? "scheduler.yield" : "postTask",
                       [self = script::Root<PostedTask>(this)] { self->Run(); }};
    loop::EventLoop& loop = scope_.loop();
    task_ = delay.count() == 0 ? loop.QueueTask(std::move(task))
                               : loop.QueueTaskAt(scope_.clock().Now() + delay, std::move(task),
                                                  loop::Punctuality::kFlexible);
    return promise();
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(state_, callback_, promise_); }

 private:
  bool is_continuation() const { return callback_.is_undefined(); }
  Promise promise() const { return Promise(promise_); }

  void LeaveQueue() {
    task_.reset();
    state_->queues().GiveBack(is_continuation());
  }

  // An abort from within the callback still rejects the promise.
  void Abort() {
    if (task_) {
      scope_.loop().CancelTask(*task_);
      LeaveQueue();
    }
    promise().Reject(state_->abort_source()->reason());
  }

  void Run() {
    LeaveQueue();
    Value result;
    bool threw = false;
    if (!is_continuation()) {
      const Value callback = callback_;
      scope_.loop().microtasks().set_context(state_);
      scope_.RunCallback("postTask callback", callback, [&](const base::JsLane& lane) {
        try {
          result = callback.Call(lane, Value());
        } catch (const script::Exception& exception) {
          result = exception.value();
          threw = true;
        }
      });
      scope_.loop().microtasks().set_context(nullptr);
    }
    if (AbortSignal* signal = state_->abort_source()) signal->RemoveAlgorithm(algorithm_);
    ReportResolving(scope_, is_continuation() ? "Scheduler.yield" : "Scheduler.postTask");
    threw ? promise().Reject(result) : promise().Resolve(result);
  }

  GlobalScope& scope_;
  SchedulingState* state_;
  script::Traced callback_;
  script::Traced promise_;
  std::optional<loop::TaskId> task_;
  AbortSignal::AlgorithmId algorithm_ = {};
};

std::chrono::milliseconds ReadDelay(const script::Dictionary& options) {
  // About 35 years: later than any run ends, and far from the end of the clock's range.
  constexpr double kLongest = 0x1p40;
  double delay = 0;
  options.Read("delay", delay);
  if (!std::isfinite(delay) || std::trunc(delay) < 0) {
    throw script::TypeError(
        "Failed to read the 'delay' property from 'SchedulerPostTaskOptions': "
        "Value is outside the 'unsigned long long' value range.");
  }
  return std::chrono::milliseconds(static_cast<int64_t>(std::min(delay, kLongest)));
}

}  // namespace

void SchedulingState::Trace(script::Tracer& tracer) const {
  AsyncContext::Trace(tracer);
  tracer.Visit(abort_source_);
}

const script::Interface<TaskScheduler> TaskScheduler::kInterface(
    "Scheduler", nullptr, [](script::Members& members) {
      members.Method("postTask", &TaskScheduler::PostTask);
      members.Method("yield", &TaskScheduler::Yield);
    });

Promise TaskScheduler::PostTask(const script::Function& callback,
                                const script::Dictionary& options) {
  const std::chrono::milliseconds delay = ReadDelay(options);
  const Value priority_name = options.Get("priority");
  std::optional<TaskPriority> priority;
  if (!priority_name.is_undefined()) priority = ParseTaskPriority(priority_name);
  script::Root<AbortSignal> signal;
  options.Read("signal", signal);
  return script::New<PostedTask>(scope_, StateFor(signal, priority), callback).Post(delay);
}

Promise TaskScheduler::Yield() {
  // Scheduling states are the only kind of context.
  auto* inherited = static_cast<SchedulingState*>(scope_.loop().microtasks().context());
  SchedulingState& state = inherited ? *inherited : StateFor(nullptr, std::nullopt);
  return script::New<PostedTask>(scope_, state, Value()).Post({});
}

SchedulingState& TaskScheduler::StateFor(AbortSignal* signal,
                                         std::optional<TaskPriority> priority) {
  const auto index = static_cast<size_t>(priority.value_or(TaskPriority::kUserVisible));
  if (!signal) {
    SchedulingState*& state = states_without_signal_[index];
    if (!state) state = &script::New<SchedulingState>(nullptr, fixed_queues_[index]);
    return *state;
  }
  auto* task_signal = script::Cast<TaskSignal>(signal);
  PriorityQueues& queues = task_signal && !priority ? task_signal->queues() : fixed_queues_[index];
  SchedulingState* state = last_state_with_signal_.get();
  if (!state || state->abort_source() != signal || &state->queues() != &queues) {
    state = &script::New<SchedulingState>(signal, queues);
    last_state_with_signal_ = script::Weak<SchedulingState>(*state);
  }
  return *state;
}

}  // namespace web
