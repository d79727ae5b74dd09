#include "renderer_proc/loop/scheduler.h"

#include <algorithm>

namespace loop {
namespace {

using base::TimePoint;
using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)

// Chromium's TaskQueueSelector: after this many delayed tasks, a waiting immediate one goes first.
constexpr int kMaxDelayedInARow = 3;
// HTML, "processing model": an idle period leaves time to answer input within 100 ms.
constexpr base::Duration kMaxIdlePeriod = 50ms;
// Chromium's IdleHelper starts no period shorter than this.
constexpr base::Duration kMinIdlePeriod = 1ms;
// The textbook's loop waits for its frame, but not for one that never comes.
constexpr base::Duration kMaxTextbookWait = 1s;

constexpr QueueId kRenderingQueue = QueueOf(TaskSource::kRendering);
constexpr QueueId kIdleQueue = QueueOf(TaskSource::kIdle);

}  // namespace

Scheduler::Scheduler(const Options& options, TimePoint now)
    : options_(options), random_(options.seed), last_frame_end_(now) {
  for (size_t i = 0; i < kTaskSourceCount; ++i) {
    const auto source = static_cast<TaskSource>(i);
    AddQueue(source, NameOf(source), Priority::kNormal);
  }
  SetPriority(QueueOf(TaskSource::kUserInteraction), Priority::kHighest);
  queues_.SetPriority(kIdleQueue, Priority::kBestEffort);
}

QueueId Scheduler::AddQueue(TaskSource source, std::string name, Priority priority) {
  const QueueId queue = queues_.Add(source, std::move(name), Priority::kNormal);
  SetPriority(queue, priority);
  return queue;
}

void Scheduler::SetPriority(QueueId queue, Priority priority) {
  // With one priority the oldest task always wins, which makes all queues one.
  if (policy() != Policy::kTextbook) queues_.SetPriority(queue, priority);
}

std::string_view Scheduler::Enqueue(Task task, bool was_delayed) {
  const QueueId queue = task.queue;
  Line& line = queues_.LineOf(queue, was_delayed);
  if (task.trace_id != 0 && task.number != 0) trace_ids_[task.number] = task.trace_id;
  queues_.Push(line, std::move(task));
  const bool is_in_the_one_queue =
      policy() == Policy::kTextbook && queue != kRenderingQueue && queue != kIdleQueue;
  return is_in_the_one_queue ? std::string_view("task queue") : line.name();
}

// The task is only passed over when its turn comes, but the trace shows who cancelled it, and when.
void Scheduler::Cancel(uint64_t task_number) {
  cancelled_.insert(task_number);
  if (const auto queued = trace_ids_.extract(task_number)) trace::Drop(queued.mapped());
}

bool Scheduler::HasTaskAboveIdle() const {
  const TaskQueues::Lines& immediate = queues_.waiting(false);
  return !queues_.waiting(true).empty() ||
         (!immediate.empty() && (*immediate.begin())->source() != TaskSource::kIdle);
}

Scheduler::Choice Scheduler::TakeNext(TimePoint now, TimePoint next_timer) {
  while (!queues_.empty()) {
    Line* line = Choose(now);
    if (!line) return {.retry_at = wait_for_frame_until_};
    if (!cancelled_.empty() && cancelled_.erase(line->front().number)) {
      queues_.Pop(*line);
      continue;
    }
    if (line->source() == TaskSource::kIdle) {
      if (const auto retry_at = DelayIdleTask(*line, now, next_timer))
        return {.retry_at = *retry_at};
    }
    const bool overtakes = line->is_delayed() && !queues_.waiting(false).empty() &&
                           (*queues_.waiting(false).begin())->priority() == line->priority();
    delayed_in_a_row_ = overtakes ? delayed_in_a_row_ + 1 : 0;
    if (!trace_ids_.empty()) trace_ids_.erase(line->front().number);
    return {queues_.Pop(*line), line->source()};
  }
  return {};
}

Scheduler::Line* Scheduler::Choose(TimePoint now) {
  if (policy() == Policy::kStandard) return ChooseAtRandom();
  queues_.SetPriority(kRenderingQueue, RenderingPriority(now));
  return IsWaitingForFrame(now) ? ChooseWhileWaitingForFrame() : ChooseByPriority();
}

Scheduler::Line* Scheduler::ChooseByPriority() {
  const auto first = [&](bool delayed) {
    return queues_.waiting(delayed).empty() ? nullptr : *queues_.waiting(delayed).begin();
  };
  Line* immediate = first(false);
  Line* delayed = first(true);
  if (!immediate || !delayed) return immediate ? immediate : delayed;
  const bool is_immediate_starved = policy() == Policy::kChromium &&
                                    immediate->priority() == delayed->priority() &&
                                    delayed_in_a_row_ >= kMaxDelayedInARow;
  return is_immediate_starved || immediate->Precedes(*delayed) ? immediate : delayed;
}

Scheduler::Line* Scheduler::ChooseAtRandom() {
  // Within a source, order is promised. Idle tasks run only when there is no other.
  std::array<Line*, kTaskSourceCount> first_of_source = {};
  for (const bool delayed : {false, true}) {
    for (Line* line : queues_.waiting(delayed)) {
      Line*& first = first_of_source[static_cast<size_t>(line->source())];
      if (!first || line->Precedes(*first)) first = line;
    }
  }
  std::vector<Line*> candidates;
  for (Line* line : first_of_source) {
    if (line && (line->source() != TaskSource::kIdle || candidates.empty())) {
      candidates.push_back(line);
    }
  }
  return candidates[random_() % candidates.size()];
}

Scheduler::Line* Scheduler::ChooseWhileWaitingForFrame() {
  Line* line = ChooseByPriority();
  return line->priority() == Priority::kHighest ? line : nullptr;
}

Priority Scheduler::RenderingPriority(TimePoint now) const {
  if (is_frame_put_off_) return Priority::kLow;
  if (frame_goes_first_ || policy() == Policy::kTextbook) return Priority::kHighest;
  return now - last_frame_end_ >= options_.frame_starvation ? Priority::kVeryHigh
                                                            : Priority::kNormal;
}

bool Scheduler::IsWaitingForFrame(TimePoint now) const {
  return frame_goes_first_ && is_frame_pending_ && now < wait_for_frame_until_;
}

void Scheduler::DidHandleDiscreteInput() {
  if (policy() == Policy::kChromium) task_wants_frame_first_ = true;
}

void Scheduler::DidRequestAnimationFrame() {
  if (policy() == Policy::kTextbook) task_wants_frame_first_ = true;
}

void Scheduler::DidRunTask(TaskSource source, TimePoint end) {
  bool wants_frame_first = std::exchange(task_wants_frame_first_, false);
  if (source == TaskSource::kRendering) {
    last_frame_end_ = end;
    frame_goes_first_ = is_frame_put_off_ = false;
    idle_deadline_ = {};
    may_idle_until_next_frame_ = true;
    return;
  }
  if (source == TaskSource::kIdle && queues_.LineOf(kIdleQueue, false).empty()) idle_deadline_ = {};

  const bool is_textbook = policy() == Policy::kTextbook;
  // In the textbook's example the timer of a page's script beats the script's animation frame. So
  // that frame's check is put off until a task has run that is not one of loading.
  if (std::exchange(is_frame_put_off_, false)) wants_frame_first = true;
  if (is_textbook && wants_frame_first &&
      (source == TaskSource::kParser || source == TaskSource::kNetworking)) {
    is_frame_put_off_ = true;
    return;
  }
  if (is_textbook && end - last_frame_end_ >= options_.frame_interval) wants_frame_first = true;
  if (wants_frame_first && is_frame_pending_ && !frame_goes_first_) {
    frame_goes_first_ = true;
    wait_for_frame_until_ = end + (is_textbook ? kMaxTextbookWait : options_.input_deferral);
  }
}

std::optional<TimePoint> Scheduler::DelayIdleTask(const Line& line, TimePoint now,
                                                  TimePoint next_timer) {
  if (now < idle_deadline_) {
    return line.front_order() < idle_fence_ ? std::nullopt : std::optional(idle_deadline_);
  }
  TimePoint deadline = std::min(now + kMaxIdlePeriod, next_timer);
  if (is_frame_pending_) {
    // While frames are wanted, the only idle time is what each one leaves of its interval.
    if (!may_idle_until_next_frame_ || now >= next_frame_time_) return base::kNever;
    deadline = std::min(deadline, next_frame_time_);
  }
  if (deadline - now < kMinIdlePeriod) return now + kMinIdlePeriod;
  may_idle_until_next_frame_ = false;
  idle_deadline_ = deadline;
  idle_fence_ = queues_.next_order();
  return std::nullopt;
}

}  // namespace loop
