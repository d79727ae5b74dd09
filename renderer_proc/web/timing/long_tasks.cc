#include "renderer_proc/web/timing/long_tasks.h"

#include <cmath>

#include "renderer_proc/loop/scheduler.h"
#include "script/bindings.h"
#include "script/reflect.h"

namespace web {
namespace {

using base::Duration;
using base::TimePoint;
using Kind = PerformanceEntry::Kind;
using script::Value;
using trace::kLongTask;

constexpr size_t kBufferSize = 200;

const Kind kLongTaskTiming("PerformanceLongTaskTiming", &PerformanceEntry::kInterface,
                           [](script::Members& members) {
                             PerformanceEntry::DeclareFields(members, {"attribution"});
                           });
const Kind kAttribution("TaskAttributionTiming", &PerformanceEntry::kInterface,
                        [](script::Members& members) {
                          PerformanceEntry::DeclareFields(
                              members,
                              {"containerType", "containerSrc", "containerId", "containerName"});
                        });
const Kind kLongFrame("PerformanceLongAnimationFrameTiming", &PerformanceEntry::kInterface,
                      [](script::Members& members) {
                        PerformanceEntry::DeclareFields(
                            members, {"renderStart", "styleAndLayoutStart", "firstUIEventTimestamp",
                                      "blockingDuration", "scripts"});
                      });
const Kind kScript("PerformanceScriptTiming", &PerformanceEntry::kInterface,
                   [](script::Members& members) {
                     PerformanceEntry::DeclareFields(
                         members, {"invokerType", "invoker", "executionStart", "sourceURL",
                                   "sourceFunctionName", "windowAttribution"});
                   });

Value FrozenArray(const std::vector<PerformanceEntry*>& entries) {
  Value array = Value::From(entries);
  array.Freeze();
  return array;
}

Duration Excess(Duration task) { return std::max(Duration(), task - kLongTask); }

}  // namespace

LongTasks::LongTasks(Performance& performance)
    : performance_(performance), scope_(performance.scope()) {
  performance.Support("longtask", {.limit = kBufferSize, .is_on_timeline = false});
  performance.Support("long-animation-frame", {.limit = kBufferSize});
  script::Expose(kLongTaskTiming, kAttribution, kLongFrame, kScript);
  scope_.loop().AddObserver(*this);
  scope_.OnLongScript([this](const GlobalScope::LongScript& script) { DidRunLongScript(script); });
}

void LongTasks::DidRunTask(const loop::Task& task, TimePoint start, TimePoint end) {
  if (end - start >= kLongTask) ReportLongTask(start, end);

  frame_.start = std::min(frame_.start, start);
  const bool is_rendering = task.queue == loop::QueueOf(loop::TaskSource::kRendering);
  if (is_rendering) {
    frame_.render_start = start;
    frame_.longest_task += end - start;
  } else {
    frame_.blocking_of_others += Excess(std::min(frame_.longest_task, end - start));
    frame_.longest_task = std::max(frame_.longest_task, end - start);
    if (scope_.loop().scheduler().is_frame_pending()) return;
  }
  if (end - frame_.start > kLongTask) ReportLongFrame(end);
  frame_ = {};
}

void LongTasks::DidRunLongScript(const GlobalScope::LongScript& script) {
  const script::FunctionSource source =
      script::SourceOf(script.callback)
          .value_or(script::FunctionSource{.url = std::string(script.url)});
  const bool is_script = script.callback.is_undefined();
  const char* type = is_script                           ? "classic-script"
                     : script.kind.ends_with("listener") ? "event-listener"
                                                         : "user-callback";
  PerformanceEntry& entry = NewEntry(kScript, "script", "script", script.start, script.end);
  entry.Set("invokerType", type)
      .Set("invoker", is_script ? script.url : script.kind)
      .Set("executionStart", entry.start_time())
      .Set("sourceURL", source.url)
      .Set("sourceFunctionName", source.name)
      .Set("windowAttribution", "self");
  frame_.scripts.push_back(&entry);
}

void LongTasks::ReportLongTask(TimePoint start, TimePoint end) {
  auto& attribution =
      script::NewAs<PerformanceEntry>(kAttribution, "taskattribution", "unknown", 0, 0);
  attribution.Set("containerType", "window")
      .Set("containerSrc", "")
      .Set("containerId", "")
      .Set("containerName", "");
  PerformanceEntry& entry = NewEntry(kLongTaskTiming, "longtask", "self", start, end);
  entry.set_duration(std::floor(base::ToMilliseconds(end - start)));
  performance_.Queue(entry.Set("attribution", FrozenArray({&attribution})));
}

void LongTasks::ReportLongFrame(TimePoint end) {
  const auto stamp = [&](TimePoint time) {
    return time == base::kNever ? 0 : scope_.ToTimestamp(time);
  };
  performance_.Queue(
      NewEntry(kLongFrame, "long-animation-frame", "long-animation-frame", frame_.start, end)
          .Set("renderStart", stamp(frame_.render_start))
          .Set("styleAndLayoutStart", stamp(frame_.style_start))
          .Set("firstUIEventTimestamp", stamp(frame_.first_input))
          .Set("blockingDuration",
               base::ToMilliseconds(frame_.blocking_of_others + Excess(frame_.longest_task)))
          .Set("scripts", FrozenArray(frame_.scripts)));
}

PerformanceEntry& LongTasks::NewEntry(const Kind& kind, std::string_view type, std::string name,
                                      TimePoint start, TimePoint end) const {
  const double start_time = scope_.ToTimestamp(start);
  return script::NewAs<PerformanceEntry>(kind, type, std::move(name), start_time,
                                         scope_.ToTimestamp(end) - start_time);
}

}  // namespace web
