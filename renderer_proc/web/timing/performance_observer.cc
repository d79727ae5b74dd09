#include "renderer_proc/web/timing/performance_observer.h"

#include "script/bindings.h"

namespace web {
namespace {

using script::Value;

// Event Timing reports nothing quicker, whatever is asked for.
constexpr double kMinDurationThreshold = 16;

class EntryList : public script::Object {
 public:
  static const script::Interface<EntryList> kInterface;

  explicit EntryList(const Entries& entries) : entries_(entries.begin(), entries.end()) {}

  Entries Find(const std::optional<std::string>& name,
               const std::optional<std::string>& type) const {
    return Filter(entries_, name, type);
  }
  void Trace(script::Tracer& tracer) const override { tracer.Visit(entries_); }

 private:
  std::vector<PerformanceEntry*> entries_;
};

const script::Interface<EntryList> EntryList::kInterface("PerformanceObserverEntryList", nullptr,
                                                         DeclareEntryQueries<EntryList>);

Value SupportedEntryTypes() {
  Value types = Value::NewArray();
  for (const auto& [type, buffer] : GlobalScope::Current().Get<Performance>().buffers()) {
    types.Push(Value::From(type));
  }
  types.Freeze();
  return types;
}

}  // namespace

const script::Interface<PerformanceObserver> PerformanceObserver::kInterface(
    "PerformanceObserver", nullptr, [](script::Members& members) {
      members.Constructor<PerformanceObserver, const script::Function&>();
      members.Method("observe", &PerformanceObserver::Observe);
      members.Method("disconnect", &PerformanceObserver::Disconnect);
      members.Method("takeRecords", &PerformanceObserver::TakeRecords);
      members.StaticAttribute("supportedEntryTypes",
                              [types = SupportedEntryTypes()] { return types; });
    });

void PerformanceObserver::Expose() { script::Expose(kInterface, EntryList::kInterface); }

PerformanceObserver::PerformanceObserver(const script::Function& callback)
    : performance_(GlobalScope::Current().Get<Performance>()), callback_(callback) {}

void PerformanceObserver::Observe(const script::Dictionary& options) {
  bool buffered = false;
  double threshold = Performance::kDefaultDurationThreshold;
  std::vector<std::string> list;
  std::string type;
  options.Read("buffered", buffered);
  options.Read("durationThreshold", threshold);
  const bool has_list = options.Read("entryTypes", list);
  const bool has_type = options.Read("type", type);
  if (has_list == has_type) {
    throw script::TypeError(
        has_list ? "An observe() call must not include both entryTypes and type arguments."
                 : "An observe() call must include either entryTypes or type arguments.");
  }
  SetMode(has_list ? Mode::kList : Mode::kOneAtATime);

  if (has_list) {
    auto earlier = std::exchange(types_, {});
    for (const std::string& each : list) AddType(each);
    if (types_.empty()) types_ = std::move(earlier);
  } else if (AddType(type)) {
    if (type == "event") duration_threshold_ = std::max(threshold, kMinDurationThreshold);
    if (buffered) {
      for (PerformanceEntry* entry : performance_.BufferOf(type).entries) Offer(*entry);
    }
  }
}

void PerformanceObserver::SetMode(Mode mode) {
  if (mode_ != Mode::kUndecided && mode_ != mode) {
    throw script::DomException("InvalidModificationError",
                               mode_ == Mode::kList
                                   ? "This observer has performed observe({entryTypes:...}, "
                                     "therefore it cannot perform observe({type:...})"
                                   : "This PerformanceObserver has performed observe({type:...}, "
                                     "therefore it cannot perform observe({entryTypes:...})");
  }
  mode_ = mode;
}

bool PerformanceObserver::AddType(const std::string& type) {
  if (!performance_.buffers().contains(type)) {
    trace::Mark(trace::MarkKind::kUnsupported, {.name = "performance entry type", .detail = type});
    return false;
  }
  types_.insert(type);
  owes_dropped_count_ = true;
  performance_.Register(*this);
  return true;
}

void PerformanceObserver::Disconnect() {
  performance_.Unregister(*this);
  types_.clear();
  entries_.clear();
}

Entries PerformanceObserver::TakeRecords() {
  Entries records(entries_.begin(), entries_.end());
  entries_.clear();
  return records;
}

void PerformanceObserver::Offer(PerformanceEntry& entry) {
  if (!types_.contains(entry.type())) return;
  if (entry.type() == "event" && entry.duration() < duration_threshold_) return;
  if (entries_.empty()) performance_.QueueDelivery(*this);
  entries_.push_back(&entry);
}

void PerformanceObserver::Deliver() {
  if (entries_.empty()) return;
  auto& list = script::New<EntryList>(TakeRecords());
  const Value options = Value::NewObject();
  if (std::exchange(owes_dropped_count_, false)) {
    size_t dropped = 0;
    for (const std::string& type : types_) dropped += performance_.BufferOf(type).dropped;
    options.Set("droppedEntriesCount", dropped);
  }
  performance_.scope().InvokeCallback("PerformanceObserver callback", callback_, wrapper(), list,
                                      *this, options);
}

}  // namespace web
