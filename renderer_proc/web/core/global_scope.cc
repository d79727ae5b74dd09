#include "renderer_proc/web/core/global_scope.h"

#include <atomic>

#include "base/tape.h"
#include "proto/settings.pb.h"
#include "renderer_proc/web/console/output.h"
#include "renderer_proc/web/core/agent.h"
#include "renderer_proc/web/events/error_events.h"
#include "script/bindings.h"
#include "script/microtask_queue.h"
#include "script/reflect.h"

namespace web {
namespace {

// High Resolution Time, "coarsen time", for a page that is not cross-origin isolated.
using Tick = std::chrono::duration<int64_t, std::ratio<1, 10'000>>;

// Long Animation Frames API: shorter scripts are not listed.
constexpr std::chrono::milliseconds kLongScript(5);

thread_local constinit GlobalScope* current_scope = nullptr;

}  // namespace

const script::Interface<GlobalScope> GlobalScope::kInterface(
    "GlobalScope", &EventTarget::kInterface, [](script::Members& members) {
      members.OnGlobalObject();
      members.Method("queueMicrotask", [](GlobalScope& self, const script::Function& callback) {
        self.loop().microtasks().EnqueueCall("queueMicrotask", callback.raw());
      });
      members.Method("reportError", [](GlobalScope& self, const script::Value& error) {
        self.ReportException(script::Exception(error));
      });
    });

GlobalScope& GlobalScope::Current() { return *current_scope; }

GlobalScope::GlobalScope(Agent& agent, std::string url, base::TimePoint time_origin)
    : agent_(agent),
      loop_(agent.loop()),
      services_(agent.services()),
      url_(std::move(url)),
      time_origin_(base::Recall(time_origin)) {
  current_scope = this;
}

const proto::Settings& GlobalScope::settings() const {
  return services_.process.options().settings();
}

std::mt19937_64& GlobalScope::random() { return agent_.random(); }

double GlobalScope::ToTimestamp(base::TimePoint time) const {
  return static_cast<double>(std::chrono::floor<Tick>(time - time_origin_).count()) / 10;
}

double GlobalScope::Now() {
  clock().Spend(base::Duration(settings().cost().clock_read()));
  base::Tape* const tape = base::Tape::Current();
  if (!tape) return ToTimestamp(clock().Now());
  // A busy script reads the same tick thousands of times, which takes no room on a tape.
  const base::Tape::Pause pause;
  const Tick live = std::chrono::floor<Tick>(clock().Now() - time_origin_);
  return ToTimestamp(time_origin_ +
                     Tick(tape->Recall(base::Tape::Track::kScriptClock, live.count())));
}

size_t GlobalScope::NewSlot() {
  static std::atomic<size_t> slots = 0;
  return slots++;
}

void GlobalScope::Keep(size_t slot, script::Object& object) {
  if (slot >= singletons_.size()) singletons_.resize(slot + 1);
  singletons_[slot] = &object;
}

std::optional<script::Value> GlobalScope::ApplyCallback(std::string_view name,
                                                        const script::Value& callback,
                                                        const script::Value& self,
                                                        std::span<const script::Value> args) {
  std::optional<script::Value> result;
  RunCallback(name, callback,
              [&](const base::JsLane& lane) { result = callback.Apply(lane, self, args); });
  return result;
}

void GlobalScope::RunCallback(std::string_view name, const script::Value& callback,
                              absl::FunctionRef<void(const base::JsLane&)> call) {
  const base::TimePoint start = clock().Now();
  loop_.RunScript(name, trace::IsRecordingWork() ? script::DescribeFunction(callback) : "", call);
  DidRunScript(name, callback, {}, start);
}

bool GlobalScope::RunClassicScript(const script::Source& source) {
  const std::string file = source.url.substr(source.url.rfind('/') + 1);
  const base::TimePoint start = clock().Now();
  const bool returned =
      loop_.RunScript("script", file + ":" + std::to_string(source.line),
                      [&](const base::JsLane& lane) { script::Evaluate(lane, source); });
  DidRunScript("script", {}, source.url, start);
  return returned;
}

void GlobalScope::DidRunScript(std::string_view kind, const script::Value& callback,
                               std::string_view url, base::TimePoint start) {
  if (!on_long_script_ || loop_.is_running_script()) return;
  const base::TimePoint end = clock().Now();
  if (end - start > kLongScript) on_long_script_({kind, callback, url, start, end});
}

void GlobalScope::ReportException(const script::Exception& exception) {
  // An error in an error listener fires no event, or there would be no end.
  if (std::exchange(is_reporting_exception_, true)) return ReportUncaught(exception);
  const script::Location place = exception.location();
  const ErrorEventInit init = {{.cancelable = true},
                               "Uncaught " + exception.message(),
                               place.url,
                               static_cast<uint32_t>(place.line),
                               static_cast<uint32_t>(place.column),
                               exception.value()};
  const bool is_unhandled = Fire(script::New<ErrorEvent>("error", init));
  is_reporting_exception_ = false;
  if (is_unhandled) ReportUncaught(exception);
}

void GlobalScope::ReportUncaught(const script::Exception& exception) {
  PrintUncaught(*this, "Uncaught", exception);
}

void GlobalScope::Warn(std::string_view text) { Print(*this, Stream::kError, "warn", text); }

void GlobalScope::Trace(script::Tracer& tracer) const {
  EventTarget::Trace(tracer);
  tracer.Visit(singletons_);
}

}  // namespace web
