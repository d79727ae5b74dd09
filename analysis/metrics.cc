#include "analysis/metrics.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <ostream>

#include "analysis/causes.h"
#include "analysis/page_timing.h"
#include "analysis/task_manager.h"
#include "analysis/work_totals.h"
#include "base/strings.h"

namespace analysis {
namespace {

using base::Duration;
using trace::MarkKind;

constexpr std::array kGuiStages = {"parse", "style", "layout", "paint", "commit"};
// The stages that other threads and processes do.
constexpr std::array kLaterStages = {"tile", "raster", "activate", "compose"};

Duration Median(std::vector<Duration> values) {
  std::ranges::sort(values);
  const Duration lower = values[(values.size() - 1) / 2];
  return lower + (values[values.size() / 2] - lower) / 2;
}

class Collector {
 public:
  explicit Collector(const Timeline& timeline) : timeline_(timeline), page_(timeline) {
    if (page_.main_thread()) main_events_ = timeline.events(*page_.main_thread());
    totals_.Add(main_events_);
  }

  std::vector<Metric> CollectAll() && {
    AddLoading();
    AddInteractions();
    AddNumber("frames.presented", std::ssize(page_.presented_frames()));
    AddNumber("frames.dropped", std::ssize(timeline_.Marks(MarkKind::kFrameDropped)));
    AddLongTasks();
    AddTasks();
    AddStages();
    AddRequests();
    AddRoles();
    AddNumber("errors.count", std::ssize(timeline_.Marks(MarkKind::kUncaughtError)));
    AddMeasures();
    return std::move(metrics_);
  }

 private:
  void AddLoading() {
    AddTime("duration_ms", timeline_.end() - timeline_.PageOrigin());
    AddTime("dom_content_loaded_ms", page_.FirstMark(MarkKind::kDomContentLoaded));
    AddTime("load_ms", page_.FirstMark(MarkKind::kLoad));
    AddTime("first_contentful_paint_ms", page_.FirstContentfulPaint());
    AddTime("largest_contentful_paint_ms", page_.LargestContentfulPaint());
    AddTime("total_blocking_time_ms", page_.TotalBlockingTime());
  }

  void AddInteractions() {
    const std::optional<Interaction> inp = page_.Inp();
    const auto part = [&](auto member) {
      return inp ? std::optional<Duration>(std::invoke(member, *inp)) : std::nullopt;
    };
    AddTime("inp_ms", part(&Interaction::total));
    AddTime("inp.input_delay_ms", part(&Interaction::input_delay));
    AddTime("inp.processing_ms", part(&Interaction::processing));
    AddTime("inp.presentation_delay_ms", part(&Interaction::presentation_delay));
    AddNumber("interactions.count", std::ssize(page_.Interactions()));
  }

  void AddLongTasks() {
    const std::vector<LongTask> tasks = page_.LongTasks();
    Duration total{};
    Duration longest{};
    for (const LongTask& task : tasks) {
      total += task.duration;
      longest = std::max(longest, task.duration);
    }
    AddNumber("long_tasks.count", std::ssize(tasks));
    AddTime("long_tasks.total_ms", total);
    AddTime("long_tasks.longest_ms", longest);
  }

  void AddTasks() {
    const Causes causes(timeline_);
    Duration longest_wait{};
    for (const Event& event : main_events_) {
      if (!event.Is(trace::Category::kTask)) continue;
      longest_wait = std::max(longest_wait, event.start - causes.ReadyAt(event));
    }
    AddNumber("tasks.count", totals_.tasks);
    AddTime("tasks.total_ms", totals_.busy);
    AddTime("tasks.longest_wait_ms", longest_wait);
    AddNumber("microtasks.count", totals_.microtasks);
    AddNumber("forced_layouts.count", totals_.forced_layouts);
  }

  void AddStages() {
    AddTime("stages.js_ms", totals_.js);
    for (const char* stage : kGuiStages) {
      AddTime(base::StrCat("stages.", stage, "_ms"), totals_.stages[stage]);
    }
    for (const std::string_view stage : kLaterStages) {
      Duration total{};
      for (const Event& event : timeline_.events()) {
        // A page can name a task, but not these kinds of work.
        const bool is_stage =
            event.Is(trace::Category::kThreadWork) || event.Is(trace::Category::kStep);
        if (is_stage && event.name == stage) total += event.duration();
      }
      AddTime(base::StrCat("stages.", stage, "_ms"), total);
    }
  }

  void AddRequests() {
    const std::vector<const Event*> requests = timeline_.Marks(MarkKind::kRequestDone);
    double bytes = 0;
    for (const Event* request : requests) bytes += static_cast<double>(request->count);
    AddNumber("requests.count", std::ssize(requests));
    metrics_.push_back({"requests.bytes", bytes});
  }

  // Each figure is a sum over the role's processes.
  void AddRoles() {
    const std::vector<ProcessUse> processes = ListProcesses(timeline_);
    for (const std::string_view role : {"browser", "renderer", "network", "gpu", "plugin"}) {
      Duration time{};
      std::optional<double> memory;
      int64_t messages = 0;
      for (const ProcessUse& process : processes) {
        if (process.role != role) continue;
        time += process.processor_time;
        if (process.memory) memory = memory.value_or(0) + static_cast<double>(*process.memory);
        messages += std::ssize(process.messages_received);
      }
      AddTime(base::StrCat("cpu.", role, "_ms"), time);
      metrics_.push_back({base::StrCat("memory.", role, "_bytes"), memory});
      AddNumber(base::StrCat("messages.", role), messages);
    }
  }

  void AddMeasures() {
    std::map<std::string_view, std::vector<Duration>> measures;
    for (const Event* measure : page_.Marks(MarkKind::kMeasure)) {
      measures[measure->name].emplace_back(measure->count);
    }
    for (auto& [name, durations] : measures) {
      AddTime(base::StrCat("measure.", name, "_ms"), Median(std::move(durations)));
    }
  }

  void AddNumber(std::string name, int64_t number) {
    metrics_.push_back({std::move(name), static_cast<double>(number)});
  }

  void AddTime(std::string name, std::optional<Duration> time) {
    metrics_.push_back({std::move(name)});
    if (time) metrics_.back().value = base::ToMilliseconds(*time);
  }

  const Timeline& timeline_;
  const PageTiming page_;
  std::span<const Event> main_events_;
  WorkTotals totals_;
  std::vector<Metric> metrics_;
};

}  // namespace

std::vector<Metric> ComputeMetrics(const Timeline& timeline) {
  return Collector(timeline).CollectAll();
}

void WriteMetrics(const Timeline& timeline, std::ostream& out) {
  using nlohmann::json;
  json file;
  for (const auto& [name, value] : ComputeMetrics(timeline)) {
    // Only the first dot parts the name: a page may have dots in the name of a measure.
    const size_t dot = name.find('.');
    json& member =
        dot == std::string::npos ? file[name] : file[name.substr(0, dot)][name.substr(dot + 1)];
    if (value) member = name.ends_with("_ms") ? json(*value) : json(std::llround(*value));
  }
  for (const ProcessUse& process : ListProcesses(timeline)) {
    file["processes"].push_back({{"role", process.role},
                                 {"pid", process.pid},
                                 {"cpu_ms", base::ToMilliseconds(process.processor_time)},
                                 {"memory_bytes", process.memory ? json(*process.memory) : json()},
                                 {"messages_sent", process.messages_sent},
                                 {"messages_received", process.messages_received.size()}});
  }
  out << file.dump(2, ' ', false, json::error_handler_t::replace) << '\n';
}

}  // namespace analysis
