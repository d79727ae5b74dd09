#include "renderer_proc/loop/delayed_tasks.h"

namespace loop {

void DelayedTasks::SetAlarm(base::Alarm* alarm) {
  const std::lock_guard lock(mutex_);
  alarm_ = alarm;
  alarm_time_ = base::kNever;
  DidChange();
}

void DelayedTasks::HandOver(base::TimePoint now) {
  {
    const std::lock_guard lock(mutex_);
    while (!waiting_.empty() && waiting_.begin()->first.due <= now) {
      const Task& task = waiting_.begin()->second;
      trace::Post(task.name, task.trace_id);
      handed_over_.insert(handed_over_.end(), waiting_.extract(waiting_.begin()));
    }
    alarm_time_ = base::kNever;
    DidChange();
    if (handed_over_.empty()) return;
  }
  loop_waiter_.Wake();
}

void DelayedTasks::Add(const TaskId& id, Task task) {
  const std::lock_guard lock(mutex_);
  waiting_.emplace_hint(waiting_.end(), id, std::move(task));
  DidChange();
}

std::optional<Task> DelayedTasks::Take(const TaskId& id) {
  const std::lock_guard lock(mutex_);
  Map::node_type entry = waiting_.extract(id);
  if (!entry) entry = handed_over_.extract(id);
  if (!entry) return std::nullopt;
  trace::Drop(entry.mapped().trace_id);
  DidChange();
  return std::move(entry.mapped());
}

std::optional<Task> DelayedTasks::TakeEarliestIfDue(base::TimePoint now) {
  if (earliest() > now) return std::nullopt;
  const std::lock_guard lock(mutex_);
  Map& map = MapWithEarliest();
  Task task = std::move(map.extract(map.begin()).mapped());
  DidChange();
  return task;
}

void DelayedTasks::Clear() {
  while (TakeEarliestIfDue(base::kNever - base::Duration(1))) {
  }
}

DelayedTasks::Map& DelayedTasks::MapWithEarliest() {
  if (waiting_.empty() || handed_over_.empty()) return waiting_.empty() ? handed_over_ : waiting_;
  return waiting_.begin()->first < handed_over_.begin()->first ? waiting_ : handed_over_;
}

void DelayedTasks::DidChange() {
  const auto first_due = [](const Map& map) {
    return map.empty() ? base::kNever : map.begin()->first.due;
  };
  earliest_ = first_due(MapWithEarliest());
  if (alarm_ && alarm_time_ != first_due(waiting_)) {
    alarm_time_ = first_due(waiting_);
    alarm_->Set(alarm_time_);
  }
}

}  // namespace loop
