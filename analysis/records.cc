// From the records that processes write to a timeline.

#include <algorithm>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "analysis/timeline.h"
#include "proto/trace.pb.h"

namespace analysis {
namespace {

using proto::Record;

// Far enough for any run, and near enough that sums and differences of times cannot overflow.
constexpr int64_t kLatestTime = int64_t{1} << 61;

base::TimePoint ToTime(int64_t nanoseconds) {
  return base::FromWire(std::clamp<int64_t>(nanoseconds, 0, kLatestTime));
}

// Nothing for an END, or for a record that makes no sense.
std::optional<Event::Kind> KindOf(const Record& record) {
  switch (record.kind()) {
    case Record::BEGIN:
      return Event::Kind::kWork;
    case Record::POST:
      return Event::Kind::kPost;
    case Record::ENQUEUE:
      return Event::Kind::kEnqueue;
    case Record::DROP:
      return Event::Kind::kDrop;
    case Record::SCHEDULE:
      return Event::Kind::kSchedule;
    case Record::MARK:
      if (record.mark() == Record::NO_MARK || !Record::Mark_IsValid(record.mark())) break;
      return Event::Kind::kMark;
    default:
      break;
  }
  return std::nullopt;
}

// When each process stopped, which is as long as its unfinished work can have run.
class ProcessEnds {
 public:
  explicit ProcessEnds(const proto::Trace& trace) {
    for (const proto::ThreadRecords& thread : trace.threads()) {
      for (const Record& record : thread.records()) {
        last_record_ = std::max(last_record_, ToTime(record.time()));
        if (record.mark() == Record::PROCESS_GONE)
          gone_.emplace(record.id(), ToTime(record.time()));
      }
    }
  }

  base::TimePoint Of(int pid) const {
    const auto found = gone_.find(pid);
    return found == gone_.end() ? last_record_ : found->second;
  }

 private:
  absl::flat_hash_map<uint64_t, base::TimePoint> gone_;
  base::TimePoint last_record_;
};

void CutOpenWork(TimelineBuilder& builder, base::TimePoint when) {
  while (builder.depth() > 0) {
    builder.innermost().end = when;
    builder.innermost().unfinished = true;
    builder.Close();
  }
}

void AddThread(TimelineBuilder& builder, const proto::ThreadRecords& thread,
               base::TimePoint process_end) {
  builder.StartThread({.process_name = thread.process_name(),
                       .name = thread.thread_name(),
                       .pid = thread.pid(),
                       .tid = thread.tid()});
  base::TimePoint now;
  for (const Record& record : thread.records()) {
    now = std::max(now, ToTime(record.time()));
    if (record.kind() == Record::END && builder.depth() > 0) {
      builder.innermost().end = now;
      builder.innermost().count = record.count();
      builder.Close();
    }
    const std::optional<Event::Kind> kind = KindOf(record);
    if (!kind) continue;
    const bool known_category = Record::Category_IsValid(record.category());
    builder.Add({.kind = *kind,
                 .category = static_cast<trace::Category>(known_category ? record.category() : 0),
                 .mark = static_cast<trace::MarkKind>(record.mark()),
                 .start = now,
                 .end = now,
                 .other_time = ToTime(record.other_time()),
                 .id = record.id(),
                 .count = record.count(),
                 .name = builder.Keep(record.name()),
                 .detail = builder.Keep(record.detail())});
    if (record.mark() == Record::TRACE_FULL) CutOpenWork(builder, now);
  }
  CutOpenWork(builder, std::max(now, process_end));
}

}  // namespace

Timeline BuildTimeline(const proto::Trace& trace) {
  size_t records = 0;
  for (const proto::ThreadRecords& thread : trace.threads()) records += thread.records_size();
  TimelineBuilder builder;
  builder.Reserve(records);

  const ProcessEnds ends(trace);
  for (const proto::ThreadRecords& thread : trace.threads()) {
    AddThread(builder, thread, ends.Of(thread.pid()));
  }
  return std::move(builder).Finish();
}

}  // namespace analysis
