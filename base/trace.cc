#include "base/trace.h"

#include "base/tape.h"
#include "base/trace_buffer.h"
#include "proto/trace.pb.h"

namespace trace {
namespace {

using proto::Record;

static_assert(static_cast<int>(Category::kStep) == Record::Category_MAX);
static_assert(static_cast<int>(MarkKind::kCodeStep) == Record::Mark_MAX);

// The record is used again and again, so that its strings keep their memory.
Record& StartRecord(Record::Kind kind, Id id, std::string_view name = {},
                    std::string_view detail = {}) {
  thread_local Record record;
  record.Clear();
  record.set_kind(kind);
  record.set_id(id);
  record.mutable_name()->assign(name);
  record.mutable_detail()->assign(detail);
  return record;
}

void Finish(Record& record) {
  const base::Tape::Pause pause;  // A record's time is none of the thread's business.
  Writer::Current()->Write(record);
}

}  // namespace

bool IsRecordingWork() {
  const Writer* writer = Writer::Current();
  return writer && writer->record_work();
}

Id NewId() { return IsRecordingWork() ? Writer::Current()->NewId() : 0; }

Id Post(std::string_view name) {
  const Id id = NewId();
  Post(name, id);
  return id;
}

void Post(std::string_view name, Id id) {
  if (IsRecordingWork()) Finish(StartRecord(Record::POST, id, name));
}

void Schedule(std::string_view name, Id id, base::TimePoint due) {
  if (!IsRecordingWork()) return;
  Record& record = StartRecord(Record::SCHEDULE, id, name);
  record.set_other_time(base::ToWire(due));
  Finish(record);
}

void Enqueue(std::string_view queue, Id id) {
  if (IsRecordingWork()) Finish(StartRecord(Record::ENQUEUE, id, queue));
}

void Drop(Id id) {
  if (IsRecordingWork()) Finish(StartRecord(Record::DROP, id));
}

void Begin(Category category, std::string_view name, Id id, std::string_view detail) {
  if (!IsRecordingWork()) return;
  Record& record = StartRecord(Record::BEGIN, id, name, detail);
  record.set_category(static_cast<Record::Category>(category));
  Finish(record);
}

void End(int64_t count) {
  if (!IsRecordingWork()) return;
  Record& record = StartRecord(Record::END, 0);
  record.set_count(count);
  Finish(record);
}

void Chance(uint64_t track, int64_t step, uint64_t repeats, std::string_view text) {
  if (!IsRecordingWork()) return;
  Record& record = StartRecord(Record::CHANCE, track, {}, text);
  record.set_count(step);
  record.set_other_time(static_cast<int64_t>(repeats));
  Finish(record);
}

void Mark(MarkKind kind, const MarkDetails& details) {
  if (!Writer::Current()) return;
  Record& record = StartRecord(Record::MARK, details.id, details.name, details.detail);
  record.set_mark(static_cast<Record::Mark>(kind));
  record.set_other_time(base::ToWire(details.other_time));
  record.set_count(details.count);
  Finish(record);
}

}  // namespace trace
