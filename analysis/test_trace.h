#pragma once

#include <string>
#include <string_view>

#include "analysis/timeline.h"
#include "proto/trace.pb.h"

namespace analysis {

// Writes one thread's records by hand, for tests. Times are in milliseconds.
class TestThread {
 public:
  explicit TestThread(proto::ThreadRecords& records) : records_(records) {}

  TestThread& At(double milliseconds) {
    now_ = milliseconds;
    return *this;
  }

  TestThread& Begin(trace::Category category, std::string_view name, trace::Id id = 0,
                    std::string_view detail = {}) {
    Add(proto::Record::BEGIN, id, name, detail)
        .set_category(static_cast<proto::Record::Category>(category));
    return *this;
  }
  TestThread& End(int64_t count = 0) {
    Add(proto::Record::END).set_count(count);
    return *this;
  }
  TestThread& Post(std::string_view name, trace::Id id) {
    Add(proto::Record::POST, id, name);
    return *this;
  }
  TestThread& Enqueue(std::string_view queue, trace::Id id) {
    Add(proto::Record::ENQUEUE, id, queue);
    return *this;
  }
  TestThread& Drop(trace::Id id) {
    Add(proto::Record::DROP, id);
    return *this;
  }
  TestThread& Schedule(std::string_view name, trace::Id id, double due) {
    Add(proto::Record::SCHEDULE, id, name).set_other_time(Time(due));
    return *this;
  }
  TestThread& Mark(trace::MarkKind kind, const trace::MarkDetails& details = {}) {
    proto::Record& record = Add(proto::Record::MARK, details.id, details.name, details.detail);
    record.set_mark(static_cast<proto::Record::Mark>(kind));
    record.set_other_time(base::ToWire(details.other_time));
    record.set_count(details.count);
    return *this;
  }

  // Queues a task and begins it.
  TestThread& Task(std::string_view name, trace::Id id) {
    return Enqueue("test", id).Begin(trace::Category::kTask, name, id, "test");
  }
  TestThread& Log(std::string_view text) {
    return Mark(trace::MarkKind::kConsole, {.name = "log", .detail = text});
  }

  // The clock does not start at zero, as a real one does not.
  static base::TimePoint Moment(double milliseconds) {
    return base::TimePoint(std::chrono::hours(1) + base::FromMilliseconds(milliseconds));
  }
  static int64_t Time(double milliseconds) { return base::ToWire(Moment(milliseconds)); }

 private:
  proto::Record& Add(proto::Record::Kind kind, trace::Id id = 0, std::string_view name = {},
                     std::string_view detail = {}) {
    proto::Record& record = *records_.add_records();
    record.set_kind(kind);
    record.set_time(Time(now_));
    record.set_id(id);
    record.set_name(std::string(name));
    record.set_detail(std::string(detail));
    return record;
  }

  proto::ThreadRecords& records_;
  double now_ = 0;
};

// A run of four processes that began to navigate at time zero.
struct TestTrace {
  static constexpr int kBrowser = 10;
  static constexpr int kRenderer = 20;
  static constexpr int kNetwork = 30;
  static constexpr int kGpu = 40;

  TestTrace() { ui.Mark(trace::MarkKind::kNavigationStart, {.detail = "http://localhost/"}); }

  TestThread AddThread(const std::string& process, int pid, const std::string& name) {
    proto::ThreadRecords& thread = *records.add_threads();
    thread.set_process_name(process);
    thread.set_thread_name(name);
    thread.set_pid(pid);
    thread.set_tid(records.threads_size());
    return TestThread(thread);
  }

  // Sends a click from the browser to the main thread's inbox, as task `id`.
  void SendClick(double at, trace::Id id) {
    using trace::Category;
    ui.At(at).Begin(Category::kThreadWork, "action").Post("input", id + 1).End();
    compositor.At(at + 0.1).Begin(Category::kRpc, "", id + 1).Post("input", id + 2).End();
    event_trigger.At(at + 0.2)
        .Begin(Category::kThreadWork, "input", id + 2)
        .Post("click", id)
        .End();
  }

  Timeline Build() const { return BuildTimeline(records); }

  proto::Trace records;
  TestThread ui = AddThread("browser", kBrowser, "ui");
  TestThread main = AddThread("renderer", kRenderer, "main");
  TestThread timer = AddThread("renderer", kRenderer, "timer");
  TestThread compositor = AddThread("renderer", kRenderer, "compositor");
  TestThread event_trigger = AddThread("renderer", kRenderer, "event-trigger");
  TestThread network = AddThread("network", kNetwork, "io");
  TestThread gpu = AddThread("gpu", kGpu, "main");
};

}  // namespace analysis
