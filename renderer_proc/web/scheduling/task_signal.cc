#include "renderer_proc/web/scheduling/task_signal.h"

#include "base/strings.h"
#include "renderer_proc/loop/scheduler.h"
#include "renderer_proc/web/core/global_scope.h"
#include "script/bindings.h"

namespace web {
namespace {

constexpr std::array<std::string_view, 3> kPriorityNames = {"user-blocking", "user-visible",
                                                            "background"};

std::string_view NameOf(TaskPriority priority) {
  return kPriorityNames[static_cast<size_t>(priority)];
}

loop::Priority LevelOf(TaskPriority priority, bool is_continuation) {
  using enum loop::Priority;
  constexpr std::array kOfTasks = {kHigh, kNormal, kLow};
  constexpr std::array kOfContinuations = {kHighContinuation, kNormalContinuation,
                                           kLowContinuation};
  return (is_continuation ? kOfContinuations : kOfTasks)[static_cast<size_t>(priority)];
}

loop::Scheduler& CurrentScheduler() { return GlobalScope::Current().loop().scheduler(); }

TaskPriority ReadPriority(const script::Dictionary& init) {
  const script::Value priority = init.Get("priority");
  return priority.is_undefined() ? TaskPriority::kUserVisible : ParseTaskPriority(priority);
}

class TaskPriorityChangeEvent : public Event {
 public:
  static const script::Interface<TaskPriorityChangeEvent> kInterface;

  TaskPriorityChangeEvent(std::string type, const EventInit& init, TaskPriority previous)
      : Event(std::move(type), init), previous_(previous) {}
  std::string_view previous_priority() const { return NameOf(previous_); }

 private:
  TaskPriority previous_;
};

const script::Interface<TaskPriorityChangeEvent> TaskPriorityChangeEvent::kInterface(
    "TaskPriorityChangeEvent", &Event::kInterface, [](script::Members& members) {
      members.Constructor([](std::string type, const script::Value& init) -> script::Object& {
        const auto event_init = init.As<EventInit>();
        return script::New<TaskPriorityChangeEvent>(
            std::move(type), event_init,
            ParseTaskPriority(script::Dictionary(init).Get("previousPriority")));
      });
      members.Attribute("previousPriority", &TaskPriorityChangeEvent::previous_priority);
    });

class TaskController : public AbortController {
 public:
  static const script::Interface<TaskController> kInterface;

  explicit TaskController(const script::Dictionary& init)
      : AbortController(
            script::New<TaskSignal>(ReadPriority(init), TaskSignal::Kind::kOfController)) {}

  void SetPriority(const script::Value& priority) {
    static_cast<TaskSignal&>(signal()).ChangePriority(ParseTaskPriority(priority));
  }
};

const script::Interface<TaskController> TaskController::kInterface(
    "TaskController", &AbortController::kInterface, [](script::Members& members) {
      members.Constructor<TaskController, script::Dictionary>();
      members.Method("setPriority", &TaskController::SetPriority);
    });

}  // namespace

TaskPriority ParseTaskPriority(const script::Value& value) {
  return static_cast<TaskPriority>(
      script::ParseEnum(value.As<std::string>(), kPriorityNames, "TaskPriority"));
}

void PriorityQueues::SetPriority(TaskPriority priority) {
  priority_ = priority;
  for (const bool is_continuation : {false, true}) {
    const Queue& queue = queues_[is_continuation];
    if (queue.tasks > 0)
      CurrentScheduler().SetPriority(queue.id, LevelOf(priority, is_continuation));
  }
}

loop::QueueId PriorityQueues::Take(bool is_continuation) {
  Queue& queue = queues_[is_continuation];
  if (queue.tasks++ == 0) {
    queue.id = CurrentScheduler().AddQueue(
        loop::TaskSource::kPostedTask,
        base::StrCat(NameOf(priority_), is_continuation ? " continuations" : " tasks"),
        LevelOf(priority_, is_continuation));
  }
  return queue.id;
}

void PriorityQueues::GiveBack(bool is_continuation) {
  Queue& queue = queues_[is_continuation];
  if (--queue.tasks == 0) CurrentScheduler().ReleaseQueue(queue.id);
}

const script::Interface<TaskSignal> TaskSignal::kInterface(
    "TaskSignal", &AbortSignal::kInterface, [](script::Members& members) {
      members.Static("any", &TaskSignal::Any);
      members.Attribute("priority",
                        [](TaskSignal& self) { return NameOf(self.queues_.priority()); });
      DeclareEventHandlers(members, {"prioritychange"});
    });

TaskSignal& TaskSignal::Any(const std::vector<script::Root<AbortSignal>>& signals,
                            const script::Dictionary& init) {
  auto* source = script::Cast<TaskSignal>(init.Get("priority"));
  auto& signal = script::New<TaskSignal>(source ? source->queues_.priority() : ReadPriority(init),
                                         Kind::kFixed);
  signal.DependOn(signals);
  // A follower of a follower follows the controller's signal directly.
  if (source && source->kind_ == Kind::kFixed) source = source->priority_source_.get();
  if (source) {
    signal.priority_source_ = script::Weak<TaskSignal>(*source);
    source->followers_.emplace_back(signal);
  }
  return signal;
}

void TaskSignal::ChangePriority(TaskPriority priority) {
  if (is_priority_changing_) {
    throw script::DomException(
        "NotAllowedError", "Cannot change priority when a prioritychange event is in progress.");
  }
  const TaskPriority previous = queues_.priority();
  if (priority == previous) return;
  is_priority_changing_ = true;
  queues_.SetPriority(priority);
  Fire(script::New<TaskPriorityChangeEvent>("prioritychange", EventInit(), previous));
  std::erase_if(followers_, [](const auto& follower) { return !follower.get(); });
  // A listener may add followers.
  for (const script::Weak<TaskSignal>& weak : std::vector(followers_)) {
    if (TaskSignal* follower = weak.get()) follower->ChangePriority(priority);
  }
  is_priority_changing_ = false;
}

bool TaskSignal::HasPendingActivity() const {
  return AbortSignal::HasPendingActivity() ||
         (priority_source_.get() && HasListener("prioritychange"));
}

void ExposeTaskSignals() {
  script::Expose(TaskSignal::kInterface, TaskController::kInterface,
                 TaskPriorityChangeEvent::kInterface);
}

}  // namespace web
