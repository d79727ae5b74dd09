#include "renderer_proc/web/scheduling/idle_callbacks.h"

#include <cmath>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/loop/scheduler.h"
#include "renderer_proc/web/scheduling/post_task.h"
#include "script/bindings.h"

namespace web {
namespace {

class IdleDeadline : public script::Object {
 public:
  static const script::Interface<IdleDeadline> kInterface;

  IdleDeadline(base::TimePoint deadline, bool did_timeout)
      : deadline_(deadline), did_timeout_(did_timeout) {}

  bool did_timeout() const { return did_timeout_; }
  double TimeRemaining() const {
    GlobalScope& scope = GlobalScope::Current();
    const double now = scope.Now();
    // Rounded, as the difference of two tenths is not quite a tenth.
    return std::max(0.0, std::round((scope.ToTimestamp(deadline_) - now) * 10) / 10);
  }

 private:
  base::TimePoint deadline_;
  bool did_timeout_;
};

const script::Interface<IdleDeadline> IdleDeadline::kInterface(
    "IdleDeadline", nullptr, [](script::Members& members) {
      members.Attribute("didTimeout", &IdleDeadline::did_timeout);
      members.Method("timeRemaining", &IdleDeadline::TimeRemaining);
    });

class IdleCallbacks : public script::Object {
 public:
  explicit IdleCallbacks(GlobalScope& scope) : scope_(scope) {}

  uint32_t Request(const script::Function& callback, const script::Dictionary& options) {
    uint32_t timeout = 0;
    options.Read("timeout", timeout);
    const uint32_t id = ++last_id_;
    Waiting& waiting = waiting_[id];
    waiting.callback = callback;
    waiting.idle_task = scope_.loop().QueueTask(
        {loop::QueueOf(loop::TaskSource::kIdle), "idle callback", [this, id] { Run(id, false); }});
    if (timeout > 0) {
      // With the timers: a page that is never idle would never get to the idle queue.
      waiting.timeout_task =
          scope_.loop().QueueTaskAt(scope_.clock().Now() + std::chrono::milliseconds(timeout),
                                    {loop::QueueOf(loop::TaskSource::kTimer),
                                     "idle callback timeout", [this, id] { Run(id, true); }},
                                    loop::Punctuality::kFlexible);
    }
    return id;
  }

  void Cancel(uint32_t id) {
    if (const auto entry = waiting_.extract(id)) CancelTasks(entry.mapped());
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(waiting_); }

 private:
  // Two tasks race for the callback, and the first cancels the other.
  struct Waiting {
    script::Traced callback;
    std::optional<loop::TaskId> idle_task;
    std::optional<loop::TaskId> timeout_task;

    void Trace(script::Tracer& tracer) const { tracer.Visit(callback); }
  };

  void CancelTasks(const Waiting& waiting) {
    for (const auto& task : {waiting.idle_task, waiting.timeout_task}) {
      if (task) scope_.loop().CancelTask(*task);
    }
  }

  void Run(uint32_t id, bool did_timeout) {
    Waiting& waiting = waiting_[id];
    const script::Value callback = waiting.callback;
    (did_timeout ? waiting.timeout_task : waiting.idle_task).reset();
    Cancel(id);

    loop::EventLoop& loop = scope_.loop();
    auto& deadline = script::New<IdleDeadline>(
        did_timeout ? scope_.clock().Now() : loop.scheduler().idle_deadline(), did_timeout);
    // A scheduler.yield() from here resumes in the background.
    loop.microtasks().set_context(
        &scope_.Get<TaskScheduler>().StateFor(nullptr, TaskPriority::kBackground));
    scope_.InvokeCallback("idle callback", callback, script::Value(), deadline);
    loop.microtasks().set_context(nullptr);
  }

  GlobalScope& scope_;
  absl::flat_hash_map<uint32_t, Waiting> waiting_;
  uint32_t last_id_ = 0;
};

}  // namespace

void InstallIdleCallbacks(GlobalScope& scope) {
  script::Expose(IdleDeadline::kInterface);
  script::ExtendGlobal([&callbacks = scope.Get<IdleCallbacks>()](script::Members& global) {
    global.Function("requestIdleCallback", &IdleCallbacks::Request, callbacks);
    global.Function("cancelIdleCallback", &IdleCallbacks::Cancel, callbacks);
  });
}

}  // namespace web
