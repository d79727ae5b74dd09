#include <algorithm>
#include <istream>
#include <map>
#include <nlohmann/json.hpp>

#include "analysis/chrome_trace.h"
#include "analysis/chrome_trace_format.h"
#include "base/strings.h"
#include "proto/trace.pb.h"

namespace analysis {
namespace {

using nlohmann::json;

// The depth of an event in the file: in the array `traceEvents`, in the outer object.
constexpr int kDepthOfEvents = 2;

// Keeps the sum of two times within range.
constexpr double kMaxMicroseconds = 1e15;

base::Duration ToDuration(const json& microseconds) {
  const double value = std::clamp(microseconds.get<double>(), -kMaxMicroseconds, kMaxMicroseconds);
  return std::chrono::round<base::Duration>(std::chrono::duration<double, std::micro>(value));
}

template <typename Enum>
std::optional<Enum> Lookup(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

// Takes events one by one as they are parsed, so that the file is never held as a tree. Flows and
// async events are passed over: they were made from the others.
class Reader {
 public:
  void Take(const json& object) {
    const auto phase = object.at("ph").get<std::string>();
    if (phase == "M") {
      TakeName(object);
    } else if (phase == "X" || phase == "i") {
      TakeEvent(object, phase == "X");
    }
    ++events_taken_;
  }

  size_t events_taken() const { return events_taken_; }

  Timeline Finish() && {
    for (const auto& [pid, tid] : order_) {
      ThreadEvents& thread = threads_[{pid, tid}];
      builder_.StartThread(
          {.process_name = process_names_[pid], .name = thread.name, .pid = pid, .tid = tid});
      std::ranges::stable_sort(thread.events, {},
                               [](const Read& read) { return read.event.start; });
      for (const auto& [event, depth] : thread.events) {
        while (builder_.depth() > depth && builder_.innermost().end <= event.start)
          builder_.Close();
        builder_.Add(event);
      }
      thread.events = std::vector<Read>();
    }
    return std::move(builder_).Finish();
  }

 private:
  struct Read {
    Event event;
    // It is inside at least this much work, whatever the times say.
    size_t depth;
  };
  struct ThreadEvents {
    std::string name;
    std::vector<Read> events;
  };
  using ThreadKey = std::pair<int, int>;

  ThreadEvents& ThreadOf(const json& object) {
    const ThreadKey key(object.at("pid"), object.at("tid"));
    const auto [entry, is_new] = threads_.try_emplace(key);
    if (is_new) order_.push_back(key);
    return entry->second;
  }

  void TakeName(const json& object) {
    const json& what = object.at("name");
    if (what == "process_name") process_names_[object.at("pid")] = object.at("args").at("name");
    if (what == "thread_name") ThreadOf(object).name = object.at("args").at("name");
  }

  void TakeEvent(const json& object, bool is_work) {
    static const json kNoArguments = json::object();
    const json& arguments = object.contains("args") ? object["args"] : kNoArguments;
    const std::string category = object.value("cat", "");
    const base::TimePoint start(ToDuration(object.at("ts")));
    Event event{.unfinished = arguments.contains("unfinished"),
                .start = start,
                .end = start,
                .other_time = base::TimePoint(ToDuration(arguments.value("other_ts", json(0)))),
                .id = arguments.value("id", trace::Id{0}),
                .count = arguments.value("count", int64_t{0}),
                .name = builder_.Keep(object.value("name", "")),
                .detail = builder_.Keep(arguments.value("detail", ""))};
    if (is_work) {
      event.category = Lookup<trace::Category>(chrome_trace::kWorkCategories, category)
                           .value_or(trace::Category::kThreadWork);
      event.end += std::max(ToDuration(object.at("dur")), base::Duration::zero());
    } else {
      event.kind = Lookup<Event::Kind>(chrome_trace::kInstantCategories, category)
                       .value_or(Event::Kind::kWork);
      if (event.kind == Event::Kind::kWork) return;  // Some other tool's instant.
    }
    if (event.kind == Event::Kind::kMark) {
      proto::Record::Mark mark = proto::Record::NO_MARK;
      if (!proto::Record::Mark_Parse(std::string(event.name), &mark)) return;
      event.mark = static_cast<trace::MarkKind>(mark);
      event.name = builder_.Keep(arguments.value("name", ""));
    }
    ThreadOf(object).events.push_back({event, arguments.value("depth", size_t{0})});
  }

  TimelineBuilder builder_;
  std::map<int, std::string> process_names_;
  std::map<ThreadKey, ThreadEvents> threads_;
  std::vector<ThreadKey> order_;
  size_t events_taken_ = 0;
};

// Leaves out the library's code, as in "[json.exception.parse_error.101] parse error at ...".
std::string_view MessageOf(const json::exception& error) {
  const std::string_view message = error.what();
  return base::Trim(message.substr(message.find(']') + 1));
}

absl::Status CheckFormat(const json& file) {
  const json::json_pointer format("/otherData/format");
  if (!file.contains("traceEvents") || !file.contains(format)) {
    return absl::InvalidArgumentError("not a trace that browsersim wrote");
  }
  if (file[format] != chrome_trace::kFormatVersion) {
    return absl::InvalidArgumentError(base::StrCat("the trace has format ", file[format].dump(),
                                                   ", and this browsersim reads format ",
                                                   chrome_trace::kFormatVersion));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Timeline> ReadChromeTrace(std::istream& in) {
  Reader reader;
  bool in_events = false;
  const auto keep = [&](int depth, json::parse_event_t step, const json& parsed) {
    if (step == json::parse_event_t::key && depth == 1) in_events = parsed == "traceEvents";
    if (!in_events || step != json::parse_event_t::object_end || depth != kDepthOfEvents) {
      return true;
    }
    reader.Take(parsed);
    return false;
  };
  std::string recording;
  try {
    const json file = json::parse(in, keep);
    if (absl::Status status = CheckFormat(file); !status.ok()) return status;
    recording = file["otherData"].value("replay", "");
  } catch (const json::parse_error& error) {
    return absl::InvalidArgumentError(base::StrCat("not JSON: ", MessageOf(error)));
  } catch (const json::exception& error) {
    return absl::InvalidArgumentError(
        base::StrCat("traceEvents[", reader.events_taken(), "]: ", MessageOf(error)));
  }
  Timeline timeline = std::move(reader).Finish();
  timeline.set_recording(std::move(recording));
  return timeline;
}

}  // namespace analysis
