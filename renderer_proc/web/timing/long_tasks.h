#pragma once

#include "renderer_proc/web/timing/performance.h"
#include "script/reflect.h"

namespace web {

// Watches a page's event loop for the Long Tasks and Long Animation Frames APIs.
class LongTasks : public script::Object, private loop::TaskObserver {
 public:
  explicit LongTasks(Performance& performance);

  void DidHandleInput(base::TimePoint time) {
    frame_.first_input = std::min(frame_.first_input, time);
  }
  void DidForceLayout(base::TimePoint start, base::Duration took) {
    forced_layouts_.emplace_back(start, took);
  }
  void DidResolve(std::string_view api);
  void DidStartStyle(base::TimePoint time) { frame_.style_start = time; }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(frame_.scripts); }

 private:
  // From the start of a task to the end of the rendering that it called for, if any.
  struct AnimationFrame {
    base::TimePoint start = base::kNever;
    base::TimePoint first_input = base::kNever;
    base::TimePoint render_start = base::kNever;
    base::TimePoint style_start = base::kNever;
    base::Duration longest_task{};
    // What all tasks but the longest took beyond 50 ms each.
    base::Duration blocking_of_others{};
    std::vector<PerformanceEntry*> scripts;
  };

  void WillRunTask(const loop::Task& task, base::TimePoint /*start*/) override { task_ = &task; }
  void DidRunTask(const loop::Task& task, base::TimePoint start, base::TimePoint end) override;
  void DidRunLongScript(const GlobalScope::LongScript& script);
  std::string InvokerOf(const GlobalScope::LongScript& script) const;
  void AddScript(const char* type, std::string_view invoker, const script::FunctionSource& source,
                 base::TimePoint start, base::TimePoint end);
  void ReportLongTask(base::TimePoint start, base::TimePoint end);
  void ReportLongFrame(base::TimePoint end);
  PerformanceEntry& NewEntry(const PerformanceEntry::Kind& kind, std::string_view type,
                             std::string name, base::TimePoint start, base::TimePoint end) const;

  Performance& performance_;
  GlobalScope& scope_;
  AnimationFrame frame_;
  const loop::Task* task_ = nullptr;  // The one that is running.
  // What has settled a promise in that task, if anything has, and when.
  std::string resolver_;
  base::TimePoint resolved_at_;
  // The start and length of each in that task.
  std::vector<std::pair<base::TimePoint, base::Duration>> forced_layouts_;
};

}  // namespace web
