#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "base/closure.h"
#include "base/time.h"
#include "base/trace.h"

namespace loop {

// HTML promises order only among the tasks of one source.
enum class TaskSource {
  kUserInteraction,
  kRendering,
  kTimer,
  kNetworking,
  kParser,
  kDomManipulation,
  kPostedMessage,
  kPostedTask,  // scheduler.postTask and scheduler.yield
  kFileReading,
  kPerformanceTimeline,
  kIntersectionObserver,
  kJavaScriptEngine,
  // Node has phases in place of sources. Its third is kTimer.
  kPollPhase,
  kCheckPhase,
  kIdle,
};
constexpr size_t kTaskSourceCount = static_cast<size_t>(TaskSource::kIdle) + 1;

const char* NameOf(TaskSource source);

// Names one of a scheduler's queues.
enum class QueueId : uint32_t {};

// Each source has a queue from the start.
constexpr QueueId QueueOf(TaskSource source) { return static_cast<QueueId>(source); }

struct Task {
  QueueId queue;
  std::string name;  // For people: "setTimeout", "click", "response for /a.json".
  base::Closure steps;

  // The loop fills in these.
  uint64_t number = 0;
  trace::Id trace_id = 0;
};

// Chromium lets most delayed tasks run a little late, so that several can share one wake-up.
enum class Punctuality { kFlexible, kPrecise };

// Names a task that has not run, so that it can be cancelled. Delayed tasks run in this order.
struct TaskId {
  base::TimePoint latest;  // This and `due` are only for a delayed task.
  uint64_t number = 0;
  base::TimePoint due;
  auto operator<=>(const TaskId&) const = default;
};

}  // namespace loop
