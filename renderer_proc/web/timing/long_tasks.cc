#include "renderer_proc/web/timing/long_tasks.h"

#include <cmath>

#include "base/strings.h"
#include "renderer_proc/loop/scheduler.h"
#include "renderer_proc/web/events/dispatcher.h"
#include "renderer_proc/web/timing/hooks.h"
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
// Shorter reactions to a promise are not listed among a frame's scripts.
constexpr std::chrono::milliseconds kLongScript(5);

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
                                   "sourceFunctionName", "windowAttribution", "window",
                                   "forcedStyleAndLayoutDuration"});
                   });

Value FrozenArray(const std::vector<PerformanceEntry*>& entries) {
  Value array = Value::From(entries);
  array.Freeze();
  return array;
}

// As Chromium names a listener's target: "BUTTON#send", "DOMWindow", "MessagePort".
std::string Describe(const EventTarget& target) {
  if (&target == &GlobalScope::Current()) return "DOMWindow";
  const Value wrapper = target.wrapper();
  const Value name = wrapper.Get("nodeName");
  if (!name.is_string()) return target.interface().name;
  const Value id = wrapper.Get("id");
  const std::string id_text = id.is_string() ? id.As<std::string>() : "";
  return base::StrCat(name.As<std::string>(), id_text.empty() ? "" : "#", id_text);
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
  if (!resolver_.empty() && end - resolved_at_ > kLongScript) {
    AddScript("resolve-promise", resolver_ + ".then", {}, resolved_at_, end);
  }
  resolver_.clear();
  forced_layouts_.clear();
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

void LongTasks::DidResolve(std::string_view api) {
  resolver_ = api;
  resolved_at_ = scope_.clock().Now();
}

void LongTasks::DidRunLongScript(const GlobalScope::LongScript& script) {
  resolver_.clear();
  const char* type = script.callback.is_undefined()      ? "classic-script"
                     : script.kind.ends_with("listener") ? "event-listener"
                                                         : "user-callback";
  AddScript(type, InvokerOf(script),
            script::SourceOf(script.callback)
                .value_or(script::FunctionSource{.url = std::string(script.url)}),
            script.start, script.end);
}

std::string LongTasks::InvokerOf(const GlobalScope::LongScript& script) const {
  if (script.callback.is_undefined()) return std::string(script.url);
  if (script.kind.ends_with("listener") && Dispatcher::current_event()) {
    const Event& event = *Dispatcher::current_event();
    return base::StrCat(Describe(*event.current_target()), ".on", event.type());
  }
  if (script.kind == "timer callback") {
    return base::StrCat("TimerHandler:", task_->name.substr(0, task_->name.find(' ')));
  }
  if (script.kind == "requestAnimationFrame") return "FrameRequestCallback";
  if (script.kind == "postTask callback") return "SchedulerPostTaskCallback";
  return std::string(script.kind == "idle callback" ? "IdleRequestCallback" : script.kind);
}

void LongTasks::AddScript(const char* type, std::string_view invoker,
                          const script::FunctionSource& source, TimePoint start, TimePoint end) {
  PerformanceEntry& entry = NewEntry(kScript, "script", "script", start, end);
  Duration forced{};
  for (const auto& [began, took] : std::exchange(forced_layouts_, {})) {
    if (began >= start) forced += took;
  }
  entry.Set("forcedStyleAndLayoutDuration", base::ToMilliseconds(forced))
      .Set("invokerType", type)
      .Set("invoker", invoker)
      .Set("executionStart", entry.start_time())
      .Set("sourceURL", source.url)
      .Set("sourceFunctionName", source.name)
      .Set("windowAttribution", "self")
      .Set("window", &scope_);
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
  PerformanceEntry& entry =
      NewEntry(kLongFrame, "long-animation-frame", "long-animation-frame", frame_.start, end)
          .Set("renderStart", stamp(frame_.render_start))
          .Set("styleAndLayoutStart", stamp(frame_.style_start))
          .Set("firstUIEventTimestamp", stamp(frame_.first_input))
          .Set("blockingDuration",
               base::ToMilliseconds(frame_.blocking_of_others + Excess(frame_.longest_task)))
          .Set("scripts", FrozenArray(frame_.scripts));
  if (frame_.render_start == base::kNever) return performance_.Queue(entry);
  // Chromium: one that rendered is reported after the observers have heard of its long tasks.
  scope_.loop().QueueTask(loop::TaskSource::kPerformanceTimeline, "report a long animation frame",
                          [this, entry = script::Root(entry)] { performance_.Queue(*entry); });
}

PerformanceEntry& LongTasks::NewEntry(const Kind& kind, std::string_view type, std::string name,
                                      TimePoint start, TimePoint end) const {
  const double start_time = scope_.ToTimestamp(start);
  return script::NewAs<PerformanceEntry>(kind, type, std::move(name), start_time,
                                         scope_.ToTimestamp(end) - start_time);
}

ForcedLayoutTimer::ForcedLayoutTimer(GlobalScope& window) : window_(window) {
  if (window.loop().is_running_script()) start_ = window.clock().Now();
}

ForcedLayoutTimer::~ForcedLayoutTimer() {
  auto* long_tasks = start_ ? window_.Find<LongTasks>() : nullptr;
  if (long_tasks) long_tasks->DidForceLayout(*start_, window_.clock().Now() - *start_);
}

void ReportResolving(GlobalScope& scope, std::string_view api) {
  if (auto* long_tasks = scope.Find<LongTasks>()) long_tasks->DidResolve(api);
}

}  // namespace web
