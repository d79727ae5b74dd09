#include "renderer_proc/node/timers.h"

#include "base/strings.h"
#include "renderer_proc/node/library.h"
#include "renderer_proc/web/core/agent.h"
#include "script/bindings.h"

namespace node {

using base::TimePoint;
using script::Value;

class Timeout : public Handle {
 public:
  static const script::Interface<Timeout> kInterface;

  Timeout(Timers& timers, Timers::Delay delay, bool repeats, const Value& callback,
          const std::vector<Value>& arguments)
      : Handle(timers.referenced_count_, callback, arguments),
        timers_(timers),
        delay_(delay),
        repeats_(repeats),
        id_(++timers.last_number_) {}

 private:
  friend class Timers;

  Timeout& Refresh() {
    if (!is_closed_) timers_.Insert(*this, timers_.LoopTime());
    return *this;
  }
  Timeout& Close() {
    timers_.Close(*this);
    return *this;
  }
  uint64_t ToPrimitive() {
    if (!is_closed_) timers_.by_id_.emplace(id_, *this);
    return id_;
  }

  Timers& timers_;
  const Timers::Delay delay_;
  const bool repeats_;
  const uint64_t id_;
  bool is_closed_ = false;
  // While it is active.
  loop::TaskId task_;
  std::list<Timeout*>::iterator place_;
};

const script::Interface<Timeout> Timeout::kInterface("Timeout", &Handle::kInterface,
                                                     [](script::Members& members) {
                                                       members.Method("refresh", &Timeout::Refresh);
                                                       members.Method("close", &Timeout::Close);
                                                       members.Method("Symbol.toPrimitive",
                                                                      &Timeout::ToPrimitive);
                                                     });

Timers::Timers(NodeScope& scope)
    : scope_(scope),
      deadlines_(std::make_shared<loop::DelayedTasks>(scope.agent().waiter())),
      watch_(scope.services().timer_thread, deadlines_) {
  script::ExtendGlobal([this](script::Members& global) {
    for (const bool repeats : {false, true}) {
      global.Function(repeats ? "setInterval" : "setTimeout",
                      [this, repeats](const Value& callback, const std::optional<Value>& delay,
                                      const script::Rest<Value>& arguments) {
                        return &Set(repeats, callback, delay, arguments);
                      });
      global.Function(repeats ? "clearInterval" : "clearTimeout", &Timers::Clear, *this);
    }
  });
}

Timeout& Timers::Set(bool repeats, const Value& callback, const std::optional<Value>& delay,
                     const std::vector<Value>& arguments) {
  RequireCallback(callback);
  auto& timeout =
      script::New<Timeout>(*this, ToDelay(delay.value_or(Value())), repeats, callback, arguments);
  Insert(timeout, LoopTime());
  return timeout;
}

Timers::Delay Timers::ToDelay(const Value& value) {
  const auto delay = value.As<double>();
  if (delay > INT32_MAX) {
    CallLibrary("process", "emitWarning",
                value.As<std::string>() +
                    " does not fit into a 32-bit signed integer.\nTimeout duration was set to 1.",
                "TimeoutOverflowWarning");
  }
  return Delay(delay >= 1 && delay <= INT32_MAX ? static_cast<int64_t>(delay) : 1);
}

void Timers::Clear(const std::optional<Value>& timeout_or_id) {
  const Value value = timeout_or_id.value_or(Value());
  auto* timeout = script::Cast<Timeout>(value);
  if (value.is_number() || value.is_string()) {
    const auto found = by_id_.find(value.As<uint64_t>());
    if (found != by_id_.end()) timeout = found->second.get();
  }
  if (timeout) Close(*timeout);
}

void Timers::Close(Timeout& timeout) {
  timeout.is_closed_ = true;
  by_id_.erase(timeout.id_);
  Cancel(timeout);
}

// libuv's clock counts whole milliseconds, so timers that are set together come due together.
TimePoint Timers::LoopTime() {
  const TimePoint now = scope_.clock().Now();
  if (now - loop_time_ >= Delay(1)) loop_time_ = now;
  return loop_time_;
}

void Timers::Insert(Timeout& timeout, TimePoint start) {
  Cancel(timeout);
  List& list = lists_[timeout.delay_];
  const TimePoint due = start + timeout.delay_;
  timeout.task_ = {.latest = due, .number = ++last_number_, .due = due};
  if (list.timers.empty()) TakeTurnAt(list, timeout.delay_, due);
  timeout.place_ = list.timers.insert(list.timers.end(), &timeout);
  timeout.SetActive(true);

  std::string name = timeout.repeats_ ? "setInterval" : "setTimeout";
  if (trace::IsRecordingWork()) base::StrAppend(name, " ", timeout.delay_.count(), " ms");
  loop::Task task = {loop::QueueOf(loop::TaskSource::kTimer), std::move(name),
                     [this, &timeout] { Fire(timeout); }, 0, trace::NewId()};
  trace::Schedule(task.name, task.trace_id, due);
  deadlines_->Add(timeout.task_, std::move(task));
}

std::optional<loop::Task> Timers::Remove(Timeout& timeout) {
  if (!timeout.is_active()) return std::nullopt;
  timeout.SetActive(false);
  const auto entry = lists_.find(timeout.delay_);
  entry->second.timers.erase(timeout.place_);
  if (entry->second.timers.empty()) {
    turns_.erase(entry->second.turn);
    lists_.erase(entry);
  }
  return deadlines_->Take(timeout.task_);
}

void Timers::Cancel(Timeout& timeout) {
  if (const std::optional<loop::Task> task = Remove(timeout)) trace::Drop(task->trace_id);
}

void Timers::TakeTurnAt(List& list, Delay delay, TimePoint time) {
  turns_.erase(list.turn);
  list.turn = {time, ++last_number_};
  turns_.emplace(list.turn, delay);
}

void Timers::RunPhase() {
  // Read once, so that a timer which is set in this phase never runs in it.
  const TimePoint now = scope_.clock().Now();
  while (!turns_.empty() && turns_.begin()->first.first <= now) {
    const Delay delay = turns_.begin()->second;
    List& list = lists_[delay];
    Timeout& first = *list.timers.front();
    if (first.task_.due > now) {
      TakeTurnAt(list, delay, first.task_.due);
      continue;
    }
    const script::Root<Timeout> running(first);
    loop::Task task = std::move(*Remove(first));
    trace::Enqueue("timers phase", task.trace_id);
    scope_.loop().RunTask(task, loop::TaskSource::kTimer, scope_.clock().Now());
  }
}

void Timers::Fire(Timeout& timeout) {
  // An interval counts from the start of its callback, but is put back only after it.
  const TimePoint start = LoopTime();
  timeout.Run("timer callback", [&] {
    if (timeout.repeats_ && !timeout.is_closed_) Insert(timeout, start);
    if (!timeout.is_active()) by_id_.erase(timeout.id_);
  });
}

void Timers::List::Trace(script::Tracer& tracer) const { tracer.Visit(timers); }

void Timers::Trace(script::Tracer& tracer) const { tracer.Visit(lists_); }

}  // namespace node
