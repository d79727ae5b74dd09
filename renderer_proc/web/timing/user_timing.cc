#include "renderer_proc/web/timing/user_timing.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "renderer_proc/web/timing/load_timing.h"
#include "renderer_proc/web/timing/performance.h"
#include "script/bindings.h"
#include "script/structured_clone.h"

namespace web {
namespace {

using script::Value;

PerformanceEntry& NewMark(const std::string& name, const script::Dictionary& options);

const PerformanceEntry::Kind kMark("PerformanceMark", &PerformanceEntry::kInterface,
                                   [](script::Members& members) {
                                     members.Constructor(NewMark);
                                     PerformanceEntry::DeclareFields(members, {"detail"});
                                   });
const PerformanceEntry::Kind kMeasure("PerformanceMeasure", &PerformanceEntry::kInterface,
                                      [](script::Members& members) {
                                        PerformanceEntry::DeclareFields(members, {"detail"});
                                      });

Value CloneDetail(const Value& detail) {
  return detail.is_nullish() ? Value::Null() : script::Serialized(detail).Deserialize().value;
}

double ToFinite(const Value& value) {
  const auto number = value.As<double>();
  if (!std::isfinite(number)) throw script::TypeError("The provided double value is non-finite.");
  return number;
}

PerformanceEntry& NewMark(const std::string& name, const script::Dictionary& options) {
  GlobalScope& scope = GlobalScope::Current();
  const Value detail = options.Get("detail");
  const Value given_time = options.Get("startTime");
  const double time = given_time.is_undefined() ? scope.Now() : ToFinite(given_time);
  if (time < 0) throw script::TypeError("'" + name + "' cannot have a negative start time.");
  if (TimeOfMilestone(scope, name)) {
    throw script::DomException(
        "SyntaxError",
        "'" + name +
            "' is part of the PerformanceTiming interface, and cannot be used as a mark name.");
  }
  return script::NewAs<PerformanceEntry>(kMark, "mark", name, time, 0)
      .Set("detail", CloneDetail(detail));
}

// User Timing, "convert a mark to a timestamp".
double TimeOf(Performance& performance, const Value& mark) {
  if (mark.is_number()) {
    if (ToFinite(mark) < 0) throw script::TypeError("A measure cannot have a negative time stamp.");
    return mark.As<double>();
  }
  const std::string name = mark.As<std::string>();
  for (const PerformanceEntry* entry : std::views::reverse(performance.BufferOf("mark").entries)) {
    if (entry->name() == name) return entry->start_time();
  }
  const std::optional<Milestone> milestone = TimeOfMilestone(performance.scope(), name);
  if (!milestone && IsMilestoneName(name)) {
    throw script::TypeError("When converting a mark name ('" + name +
                            "') to a timestamp, the global object has to be a Window object.");
  }
  if (!milestone)
    throw script::DomException("SyntaxError", "The mark '" + name + "' does not exist.");
  if (!milestone->has_happened) {
    throw script::DomException("InvalidAccessError",
                               "'" + name + "' is empty: the event hasn't happened yet.");
  }
  return milestone->time;
}

struct MeasureOptions {
  Value detail;
  Value duration;
  Value end;
  Value start;
};

// The second argument is the name of a mark, or an object of options.
MeasureOptions ReadMeasureOptions(const Value& second, const std::optional<std::string>& end_mark) {
  MeasureOptions options;
  if (second.is_object()) {
    options = {second.Get("detail"), second.Get("duration"), second.Get("end"),
               second.Get("start")};
    const bool has_ends = !options.start.is_undefined() || !options.end.is_undefined();
    if (!has_ends && !(options.detail.is_undefined() && options.duration.is_undefined())) {
      throw script::TypeError(
          "If options are passed, at least one of 'start' and 'end' must be present.");
    }
    if (has_ends && end_mark)
      throw script::TypeError("If options are passed, |end_mark| must not be passed.");
    if (!options.start.is_undefined() && !options.end.is_undefined() &&
        !options.duration.is_undefined()) {
      throw script::TypeError("The options must not have all of 'start', 'duration' and 'end'.");
    }
  } else if (!second.is_nullish()) {
    options.start = Value::From(second.As<std::string>());
  }
  if (end_mark) options.end = Value::From(*end_mark);
  return options;
}

PerformanceEntry& Measure(Performance& performance, const std::string& name,
                          const std::optional<Value>& second,
                          const std::optional<std::string>& end_mark) {
  const MeasureOptions options = ReadMeasureOptions(second.value_or(Value()), end_mark);
  const bool has_start = !options.start.is_undefined();
  const bool has_end = !options.end.is_undefined();
  double start = has_start ? TimeOf(performance, options.start) : 0;
  double end = has_end ? TimeOf(performance, options.end) : performance.scope().Now();
  if (!options.duration.is_undefined()) {
    const double duration = ToFinite(options.duration);
    (has_start ? end : start) = has_start ? start + duration : end - duration;
  }

  auto& measure = script::NewAs<PerformanceEntry>(kMeasure, "measure", name, start, end - start);
  performance.Queue(measure.Set("detail", CloneDetail(options.detail)));
  trace::Mark(trace::MarkKind::kMeasure,
              {.name = name,
               .other_time = performance.scope().time_origin() + base::FromMilliseconds(start),
               .count = base::FromMilliseconds(end - start).count()});
  return measure;
}

}  // namespace

void InstallUserTiming(Performance& performance) {
  performance.Support("mark", {});
  performance.Support("measure", {});
  script::Expose(kMark, kMeasure);
  script::Extend(Performance::kInterface, [](script::Members& members) {
    using Name = std::optional<std::string>;
    members.Method(
        "mark", [](Performance& self, const std::string& name, const script::Dictionary& options) {
          PerformanceEntry& mark = NewMark(name, options);
          self.Queue(mark);
          return &mark;
        });
    members.Method("measure", Measure);
    members.Method("clearMarks",
                   [](Performance& self, const Name& name) { self.Clear("mark", name); });
    members.Method("clearMeasures",
                   [](Performance& self, const Name& name) { self.Clear("measure", name); });
  });
}

}  // namespace web
