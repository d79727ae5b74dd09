#include "renderer_proc/web/timers/timers.h"

#include "absl/container/flat_hash_map.h"
#include "base/strings.h"
#include "renderer_proc/loop/delayed_tasks.h"
#include "renderer_proc/loop/scheduler.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/visibility/page_visibility.h"
#include "script/bindings.h"

namespace web {
namespace {

using base::Duration;
using base::TimePoint;
using script::Value;
using std::chrono::milliseconds;

// HTML, "timer initialization steps": the seventh timer of a chain is the first that is slowed.
constexpr int kMaxFreeNesting = 6;
// Older browsers slowed the fifth, and the textbooks still say so.
constexpr int kTextbookMaxFreeNesting = 4;
constexpr milliseconds kNestedFloor(4);
// Chromium: a hidden page's timers that are deeper than this may be slowed to one a minute.
constexpr int kMaxUnchainedNesting = 4;
// Chromium: a timer with a shorter delay may drive an animation, and so gets no leeway.
constexpr milliseconds kShortestFlexibleDelay(32);

// HTML, "Timers".
class Timers : public script::Object {
 public:
  explicit Timers(GlobalScope& scope)
      : scope_(scope),
        is_textbook_(scope.loop().scheduler().policy() == loop::Scheduler::Policy::kTextbook) {
    scope.Get<PageVisibility>().AddObserver([this] { DidChangeVisibility(); });
  }

  int SetTimeout(const Value& handler, const std::optional<Value>& delay,
                 const script::Rest<Value>& arguments) {
    return Start(handler, delay, arguments, false);
  }
  int SetInterval(const Value& handler, const std::optional<Value>& delay,
                  const script::Rest<Value>& arguments) {
    return Start(handler, delay, arguments, true);
  }

  void Clear(std::optional<int> id) {
    const auto entry = active_.extract(id.value_or(0));
    if (entry) scope_.loop().CancelTask(entry.mapped().task);
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(active_); }

 private:
  struct Timer {
    script::Traced handler;  // A function, or source text.
    std::vector<script::Traced> arguments;
    milliseconds asked_delay;
    milliseconds delay;
    bool repeats;
    // Its place in a chain of timers, each set by the one before, from 1.
    int nesting_level;
    TimePoint due;
    loop::TaskId task;

    void Trace(script::Tracer& tracer) const { tracer.Visit(handler, arguments); }
  };

  int Start(const Value& handler, const std::optional<Value>& delay,
            const std::vector<Value>& arguments, bool repeats) {
    // Both conversions may run script, so they come before anything else.
    const Value callable = handler.is_function() ? handler : Value::From(handler.As<std::string>());
    Timer timer = {.asked_delay = delay ? ToDelay(*delay) : milliseconds(0), .repeats = repeats};
    timer.handler = callable;
    timer.arguments = {arguments.begin(), arguments.end()};
    timer.nesting_level = nesting_level_ + 1;
    timer.delay = Clamp(timer);
    const int id = NewId();
    // No two timers start at the very same time, though the virtual clock may not have moved. So
    // when the beats of two intervals meet, the older interval's is first.
    last_start_ = std::max(scope_.clock().Now(), last_start_ + Duration(1));
    Arm(id, timer, last_start_ + timer.delay);
    active_.emplace(id, std::move(timer));
    return id;
  }

  milliseconds ToDelay(const Value& value) const {
    const auto number = value.As<double>();
    // The standard wraps a large delay to 32 bits, and it may come out positive.
    if (is_textbook_ && number > INT32_MAX) return milliseconds(0);
    return milliseconds(std::max(0, Value::From(number).As<int32_t>()));
  }

  milliseconds Clamp(const Timer& timer) const {
    const bool is_slowed = is_textbook_
                               ? timer.repeats || timer.nesting_level > kTextbookMaxFreeNesting
                               : timer.nesting_level > kMaxFreeNesting;
    return is_slowed ? std::max(timer.asked_delay, kNestedFloor) : timer.asked_delay;
  }

  int NewId() {
    do {
      last_id_ = last_id_ % INT32_MAX + 1;
    } while (active_.contains(last_id_));
    return last_id_;
  }

  static std::string NameOf(const Timer& timer) {
    std::string name = timer.repeats ? "setInterval" : "setTimeout";
    if (!trace::IsRecordingWork()) return name;
    base::StrAppend(name, " ", timer.asked_delay.count(), " ms");
    if (timer.delay != timer.asked_delay)
      base::StrAppend(name, ", clamped to ", timer.delay.count(), " ms");
    return name;
  }

  void Arm(int id, Timer& timer, TimePoint due) {
    timer.due = due;
    loop::Task task = {loop::QueueOf(loop::TaskSource::kTimer), NameOf(timer),
                       [this, id] { Fire(id); }};
    // Chromium: a timer with no delay is an ordinary task, and never sees the timer thread.
    if (timer.delay == milliseconds(0)) {
      timer.task = scope_.loop().QueueTask(std::move(task));
      return;
    }
    const TimePoint wake_up =
        scope_.Get<PageVisibility>().Throttle(due, timer.nesting_level > kMaxUnchainedNesting);
    if (wake_up != due) task.name += ", throttled in a hidden page";
    using enum loop::Punctuality;
    const bool is_precise = timer.delay < kShortestFlexibleDelay || wake_up != due;
    timer.task =
        scope_.loop().QueueTaskAt(wake_up, std::move(task), is_precise ? kPrecise : kFlexible);
  }

  // Timers that are still waiting for their time get another.
  void DidChangeVisibility() {
    // Sorted, since a hash table's order differs from run to run.
    std::vector<std::pair<TimePoint, int>> timers;
    for (const auto& [id, timer] : active_) timers.emplace_back(timer.due, id);
    std::ranges::sort(timers);
    for (const auto& [due, id] : timers) {
      Timer& timer = active_.at(id);
      if (scope_.loop().delayed_tasks()->Take(timer.task)) Arm(id, timer, due);
    }
  }

  // Chromium: the next beat is set before the callback, on the original grid, so an interval does
  // not drift and missed beats are dropped. The standard sets it afterwards.
  void ArmNextBeat(int id, Timer& timer) {
    const TimePoint now = scope_.clock().Now();
    const Duration lateness =
        timer.delay == milliseconds(0) ? Duration() : (now - timer.due) % timer.delay;
    timer.nesting_level = std::min(timer.nesting_level, kMaxFreeNesting) + 1;
    timer.delay = Clamp(timer);
    Arm(id, timer, now + timer.delay - lateness);
  }

  void Fire(int id) {
    const auto entry = active_.find(id);
    Timer& timer = entry->second;
    const Value handler = timer.handler;
    const std::vector<Value> arguments(timer.arguments.begin(), timer.arguments.end());
    // Chromium: the level lasts through the callback's microtasks.
    nesting_level_ = std::min(timer.nesting_level, kMaxFreeNesting + 1);
    if (timer.repeats) {
      ArmNextBeat(id, timer);
    } else {
      active_.erase(entry);
    }

    if (handler.is_string()) {
      scope_.RunClassicScript({.text = handler.As<std::string>(), .url = scope_.base_url()});
    } else {
      const Value self = is_textbook_ ? Value() : scope_.wrapper().get();
      scope_.ApplyCallback("timer callback", handler, self, arguments);
    }
    nesting_level_ = 0;
  }

  GlobalScope& scope_;
  const bool is_textbook_;
  absl::flat_hash_map<int, Timer> active_;
  int last_id_ = 0;
  TimePoint last_start_;
  // That of the timer whose task is running.
  int nesting_level_ = 0;
};

}  // namespace

void InstallTimers(GlobalScope& scope) {
  script::ExtendGlobal([&timers = scope.Get<Timers>()](script::Members& global) {
    global.Function("setTimeout", &Timers::SetTimeout, timers);
    global.Function("setInterval", &Timers::SetInterval, timers);
    global.Function("clearTimeout", &Timers::Clear, timers);
    global.Function("clearInterval", &Timers::Clear, timers);
  });
}

}  // namespace web
