#include <charconv>
#include <nlohmann/json.hpp>
#include <ostream>

#include "analysis/causes.h"
#include "analysis/chrome_trace.h"
#include "analysis/chrome_trace_format.h"
#include "analysis/task_manager.h"
#include "proto/trace.pb.h"

namespace analysis {
namespace {

using trace::MarkKind;
using namespace std::chrono_literals;

// Times are written in eighths of a microsecond. Those are exact as doubles, so in any reader
// ts + dur of one event equals ts of the event that follows it at once.
using Tick = std::chrono::duration<int64_t, std::ratio<1, 8'000'000>>;

// A shorter wait gets no bar of its own. Every task waits a little.
constexpr base::Duration kWaitWorthShowing = 100us;

constexpr size_t kFlushSize = size_t{1} << 20;

// For a mark that gives a start and a length. The upper bound keeps the sum in range.
base::TimePoint EndOfSpan(const Event& mark) {
  return mark.other_time + std::clamp<base::Duration>(base::Duration(mark.count), 0ns, 24h * 365);
}

// Writes events as text, with no tree in between: a trace can have millions.
class Writer {
 public:
  Writer(const Timeline& timeline, std::ostream& out)
      : timeline_(timeline), causes_(timeline), out_(out) {}

  void WriteAll() {
    Append(R"({"displayTimeUnit":"ms","otherData":{"producer":"browsersim","format":)");
    AppendNumber(chrome_trace::kFormatVersion);
    if (!timeline_.recording().empty()) {
      Append(R"(,"replay":)");
      Append(nlohmann::json(timeline_.recording()).dump());
    }
    Append(R"(},"traceEvents":[)");
    WriteNames();
    FindRelays();
    for (const Event& event : timeline_.events()) {
      if (event.kind == Event::Kind::kWork) {
        WriteWork(event);
      } else {
        WriteInstant(event);
      }
    }
    // Flows follow all the work, as a viewer can only bind a flow to a slice that it has seen.
    for (const Event& event : timeline_.events()) {
      if (event.kind == Event::Kind::kWork && event.id != 0) WriteFlowsInto(event);
      WriteSpan(event);
    }
    WriteRequests();
    WriteCounters();
    Append("\n]}\n");
    out_ << text_;
  }

 private:
  void WriteNames() {
    absl::flat_hash_set<int> named;
    for (const Thread& thread : timeline_.threads()) {
      if (named.insert(thread.pid).second) WriteName(thread, "process_name", thread.process_name);
      WriteName(thread, "thread_name", thread.name);
    }
  }

  void WriteName(const Thread& thread, std::string_view what, std::string_view name) {
    Open('M', "__metadata", what, thread, timeline_.start());
    Append(R"(,"args":{"name":)");
    AppendQuoted(name);
    Append("}}");
  }

  void WriteWork(const Event& work) {
    Open('X', chrome_trace::kWorkCategories[static_cast<size_t>(work.category)], work.name, work);
    Append(R"(,"dur":)");
    AppendMicroseconds(ToTick(work.end) - ToTick(work.start));
    WriteArguments(work);
  }

  void WriteInstant(const Event& event) {
    const bool is_mark = event.kind == Event::Kind::kMark;
    Open('i', chrome_trace::kInstantCategories[static_cast<size_t>(event.kind)],
         is_mark ? proto::Record::Mark_Name(static_cast<int>(event.mark)) : event.name, event);
    Append(R"(,"s":"t")");
    WriteArguments(event);
  }

  void WriteArguments(const Event& event) {
    Append(R"(,"args":{)");
    if (event.kind == Event::Kind::kMark) TextArgument("name", event.name);
    TextArgument("detail", event.detail);
    NumberArgument("id", event.id);
    NumberArgument("count", event.count);
    NumberArgument("unfinished", static_cast<int>(event.unfinished));
    NumberArgument("depth", DepthIfUnclear(event));
    if (event.other_time != base::TimePoint()) {
      Key("other_ts");
      AppendMicroseconds(ToTick(event.other_time));
    }
    Append("}}");
  }

  // Times alone do not tell whether an event at the very end of some work is inside it.
  int DepthIfUnclear(const Event& event) const {
    const Event* parent = timeline_.ParentOf(event);
    if (!parent || ToTick(event.start) < ToTick(parent->end)) return 0;
    int depth = 0;
    for (; parent; parent = timeline_.ParentOf(*parent)) ++depth;
    return depth;
  }

  // Work that only carries a task onward is a step of that task's flow, and needs none of its own.
  void FindRelays() {
    for (const Event& event : timeline_.events()) {
      if (!event.Is(trace::Category::kTask)) continue;
      for (const Event* post : causes_.Route(event)) {
        if (post->id != event.id) relays_.insert(post->id);
      }
    }
  }

  void WriteFlowsInto(const Event& work) {
    const Causes::Links& links = causes_.Of(work);
    if (links.schedule) WriteFlow({&links.schedule, 1}, work);
    if (work.Is(trace::Category::kTask) && links.post) {
      WriteFlow(causes_.Route(work), work);
    } else if (links.post && !relays_.contains(work.id)) {
      WriteFlow({&links.post, 1}, work);
    } else if (links.enqueue && !links.schedule) {
      WriteFlow({&links.enqueue, 1}, work);
    }
  }

  void WriteFlow(std::span<const Event* const> steps, const Event& work) {
    ++last_id_;
    char phase = 's';
    for (const Event* step : steps) {
      Open(std::exchange(phase, 't'), "flow", work.name, *step);
      CloseWithId();
    }
    Open('f', "flow", work.name, work);
    Append(R"(,"bp":"e")");
    CloseWithId();
  }

  // Waits, inputs and measures overlap freely, so they are async events, on rows of their own.
  void WriteSpan(const Event& event) {
    if (event.Is(trace::Category::kTask)) {
      const base::TimePoint ready = causes_.ReadyAt(event);
      if (event.start - ready < kWaitWorthShowing) return;
      WriteAsync("wait", "task waiting", event.name, event, ready, event.start);
    } else if (event.Is(MarkKind::kInputHandled)) {
      WriteAsync("input", "input", event.name, event, event.other_time, event.start);
    } else if (event.Is(MarkKind::kMeasure)) {
      WriteAsync("measure", event.name, {}, event, event.other_time, EndOfSpan(event));
    }
  }

  void WriteAsync(std::string_view category, std::string_view name, std::string_view detail,
                  const Event& event, base::TimePoint from, base::TimePoint to) {
    ++last_id_;
    WriteEdge('b', category, name, event, from, detail);
    WriteEdge('e', category, name, event, std::max(from, to));
  }

  // A request's phases share its id, which puts them under it, as in a waterfall.
  void WriteRequests() {
    absl::flat_hash_map<uint64_t, std::vector<const Event*>> phases;
    for (const Event* phase : timeline_.Marks(MarkKind::kNetworkPhase)) {
      phases[phase->id].push_back(phase);
    }
    for (const Event* request : timeline_.Marks(MarkKind::kRequestDone)) {
      ++last_id_;
      WriteEdge('b', "request", request->detail, *request, request->other_time, request->name);
      for (const Event* phase : std::exchange(phases[request->id], {})) {
        WriteEdge('b', "request", phase->name, *request, phase->other_time);
        WriteEdge('e', "request", phase->name, *request, EndOfSpan(*phase));
      }
      WriteEdge('e', "request", request->detail, *request, request->start);
    }
  }

  // A viewer draws these as graphs above each process's threads.
  void WriteCounters() {
    for (const Event* reading : timeline_.Marks(MarkKind::kResourceUse)) {
      WriteCounter("CPU time", "ms", base::Duration(reading->id) / 1ms, *reading);
      WriteCounter("memory", "KiB", reading->count >> 10, *reading);
    }
    for (const ProcessUse& process : ListProcesses(timeline_)) {
      const std::vector<const Event*>& messages = process.messages_received;
      for (size_t count = 1; count <= messages.size(); ++count) {
        const Event& message = *messages[count - 1];
        const bool is_last_of_its_millisecond =
            count == messages.size() || std::chrono::floor<std::chrono::milliseconds>(
                                            ToTick(messages[count]->start)) > ToTick(message.start);
        if (is_last_of_its_millisecond) WriteCounter("messages", "received", count, message);
      }
    }
  }

  void WriteCounter(std::string_view name, std::string_view unit, std::integral auto value,
                    const Event& event) {
    Open('C', "counter", name, event);
    Append(R"(,"args":{)");
    Key(unit);
    AppendNumber(value);
    Append("}}");
  }

  void WriteEdge(char phase, std::string_view category, std::string_view name, const Event& event,
                 base::TimePoint time, std::string_view detail = {}) {
    Open(phase, category, name, timeline_.ThreadOf(event), std::max(time, timeline_.start()));
    Append(R"(,"args":{)");
    TextArgument("detail", detail);
    Append("}");
    CloseWithId();
  }

  void Open(char phase, std::string_view category, std::string_view name, const Event& event) {
    Open(phase, category, name, timeline_.ThreadOf(event), event.start);
  }

  void Open(char phase, std::string_view category, std::string_view name, const Thread& thread,
            base::TimePoint time) {
    Append(text_.back() == '[' ? "\n" : ",\n");
    if (text_.size() > kFlushSize) {
      out_ << text_;
      text_.clear();
    }
    Append(R"({"ph":")");
    text_ += phase;
    Append(R"(","cat":")");
    Append(category);
    Append(R"(","name":)");
    AppendQuoted(name);
    Append(R"(,"pid":)");
    AppendNumber(thread.pid);
    Append(R"(,"tid":)");
    AppendNumber(thread.tid);
    Append(R"(,"ts":)");
    AppendMicroseconds(ToTick(time));
  }

  void CloseWithId() {
    Append(R"(,"id":)");
    AppendNumber(last_id_);
    Append("}");
  }

  void Key(std::string_view key) {
    Append(text_.back() == '{' ? "\"" : ",\"");
    Append(key);
    Append("\":");
  }

  void TextArgument(std::string_view key, std::string_view text) {
    if (text.empty()) return;
    Key(key);
    AppendQuoted(text);
  }

  void NumberArgument(std::string_view key, std::integral auto number) {
    if (number == 0) return;
    Key(key);
    AppendNumber(number);
  }

  Tick ToTick(base::TimePoint time) const {
    return std::chrono::floor<Tick>(time - timeline_.start());
  }

  void AppendMicroseconds(Tick ticks) {
    static constexpr std::array<std::string_view, 8> kEighths = {"",   ".125", ".25", ".375",
                                                                 ".5", ".625", ".75", ".875"};
    if (ticks < Tick::zero()) Append("-");
    const size_t count = std::chrono::abs(ticks).count();
    AppendNumber(count / kEighths.size());
    Append(kEighths[count % kEighths.size()]);
  }

  void AppendNumber(std::integral auto number) {
    std::array<char, 24> digits;
    text_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
  }

  // Bytes that are not UTF-8 become U+FFFD. Most texts come again and again.
  void AppendQuoted(std::string_view text) {
    const auto [entry, is_new] = quoted_.try_emplace(text);
    if (is_new) {
      entry->second =
          nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
    Append(entry->second);
  }

  void Append(std::string_view text) { text_ += text; }

  const Timeline& timeline_;
  const Causes causes_;
  std::ostream& out_;
  std::string text_;
  uint64_t last_id_ = 0;
  absl::flat_hash_set<trace::Id> relays_;
  absl::flat_hash_map<std::string_view, std::string> quoted_;
};

}  // namespace

void WriteChromeTrace(const Timeline& timeline, std::ostream& out) {
  Writer(timeline, out).WriteAll();
}

}  // namespace analysis
