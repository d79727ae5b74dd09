#pragma once

#include <cstdint>
#include <string_view>

#include "base/time.h"

// Writes the calling thread's trace records. proto/trace.proto says what each one means. On a
// thread that belongs to no Process, as in a unit test, these do nothing.
namespace trace {

// Joins work to whatever posted it. Zero when work is not being recorded.
using Id = uint64_t;

// The numbers are those of proto::Record::Category and proto::Record::Mark.
enum class Category { kThreadWork, kTask, kMicrotask, kJs, kGui, kRpc, kStep };
enum class MarkKind {
  kNavigationStart = 1,
  kDomContentLoaded,
  kLoad,
  kConsole,
  kUncaughtError,
  kMainFrame,
  kFramePresented,
  kFrameDropped,
  kInputHandled,
  kRunEnd,
  kTraceFull,
  kUnsupported,
  kLongTask,
  kLargestContent,
  kMeasure,
  kAction,
  kProcessGone,
  kRequestDone,
  kNetworkPhase,
  kEndless,
  kResourceUse,
  kCodeStep,
};

// Long Tasks API: a task that takes this long holds back input noticeably.
constexpr base::Duration kLongTask = std::chrono::milliseconds(50);

// Whether work is being recorded. Ask before computing a costly name or detail.
bool IsRecordingWork();

Id NewId();

// The calling thread hands work to another thread or process.
Id Post(std::string_view name);
void Post(std::string_view name, Id id);

void Schedule(std::string_view name, Id id, base::TimePoint due);
void Enqueue(std::string_view queue, Id id);
void Drop(Id id);

void Begin(Category category, std::string_view name, Id id = 0, std::string_view detail = {});
void End(int64_t count = 0);

// For base::Tape.
void Chance(uint64_t track, int64_t step, uint64_t repeats, std::string_view text = {});

struct MarkDetails {
  std::string_view name;
  std::string_view detail;
  uint64_t id = 0;
  base::TimePoint other_time;
  int64_t count = 0;
};
// Marks are recorded even when work is not.
void Mark(MarkKind kind, const MarkDetails& details = {});

// Records the enclosing scope as work.
class Slice {
 public:
  Slice(Category category, std::string_view name, Id id = 0, std::string_view detail = {}) {
    Begin(category, name, id, detail);
  }
  Slice(const Slice&) = delete;
  Slice& operator=(const Slice&) = delete;
  ~Slice() { End(); }
};

}  // namespace trace
