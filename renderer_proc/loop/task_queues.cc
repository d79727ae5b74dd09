#include "renderer_proc/loop/task_queues.h"

namespace loop {

QueueId TaskQueues::Add(TaskSource source, std::string name, Priority priority) {
  auto queue = static_cast<QueueId>(queues_.size());
  // A released queue may still hold cancelled tasks.
  if (!released_.empty() && LineOf(released_.back(), false).empty() &&
      LineOf(released_.back(), true).empty()) {
    queue = released_.back();
    released_.pop_back();
  } else {
    queues_.push_back(std::make_unique<std::array<Line, 2>>());
  }
  // The trace tells queues apart by name.
  const auto number = static_cast<size_t>(queue);
  if (number >= kTaskSourceCount) name += " #" + std::to_string(number - kTaskSourceCount + 1);
  for (const bool delayed : {false, true}) {
    Line& line = LineOf(queue, delayed);
    line.name_ = delayed ? name + ", delayed" : name;
    line.source_ = source;
    line.priority_ = priority;
    line.is_delayed_ = delayed;
  }
  return queue;
}

void TaskQueues::SetPriority(QueueId queue, Priority priority) {
  for (const bool delayed : {false, true}) {
    Line& line = LineOf(queue, delayed);
    if (line.priority_ == priority) continue;
    Unlist(line);
    line.priority_ = priority;
    List(line);
  }
}

void TaskQueues::Push(Line& line, Task task) {
  line.entries_.push_back({std::move(task), next_order_++});
  ++size_;
  if (line.entries_.size() == 1) List(line);
}

Task TaskQueues::Pop(Line& line) {
  Unlist(line);
  Task task = std::move(line.entries_.front().task);
  line.entries_.pop_front();
  --size_;
  List(line);
  return task;
}

void TaskQueues::Unlist(Line& line) {
  if (!line.empty()) spare_node_ = waiting_[line.is_delayed_].extract(&line);
}

void TaskQueues::List(Line& line) {
  if (line.empty()) return;
  Lines& lines = waiting_[line.is_delayed_];
  if (spare_node_) {
    spare_node_.value() = &line;
    lines.insert(std::move(spare_node_));
  } else {
    lines.insert(&line);
  }
}

}  // namespace loop
