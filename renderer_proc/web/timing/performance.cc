#include "renderer_proc/web/timing/performance.h"

#include <algorithm>

#include "renderer_proc/web/timing/performance_observer.h"
#include "script/bindings.h"

namespace web {

const script::Interface<Performance> Performance::kInterface(
    "Performance", &EventTarget::kInterface, [](script::Members& members) {
      members.Method("now", [](Performance& self) { return self.scope().Now(); });
      members.Attribute("timeOrigin", &Performance::time_origin);
      members.Method("toJSON", [](Performance& self) {
        script::Value json = script::Value::NewObject();
        for (const char* name : {"timeOrigin", "timing"}) {
          const script::Value field = self.wrapper().get().Get(name);
          if (!field.is_undefined()) json.Set(name, field);
        }
        return json;
      });
      DeclareEntryQueries<Performance>(members);
    });

Performance::Performance(GlobalScope& scope)
    : scope_(scope),
      time_origin_(scope.ToTimestamp(scope.time_origin() + scope.clock().SinceUnixEpoch() -
                                     (scope.clock().Now() - scope.time_origin()))) {}

void Performance::Queue(PerformanceEntry& entry) {
  NotifyObservers(entry);
  if (entry.type() == "event" && entry.duration() < kDefaultDurationThreshold) return;
  Buffer& buffer = BufferOf(entry.type());
  if (buffer.entries.size() < buffer.limit) {
    buffer.entries.push_back(&entry);
  } else {
    ++buffer.dropped;
  }
}

void Performance::NotifyObservers(PerformanceEntry& entry) {
  for (PerformanceObserver* observer : observers_) observer->Offer(entry);
}

void Performance::Clear(std::string_view type, const std::optional<std::string>& name) {
  std::erase_if(BufferOf(type).entries,
                [&](const PerformanceEntry* entry) { return !name || entry->name() == *name; });
}

Entries Performance::Find(const std::optional<std::string>& name,
                          const std::optional<std::string>& type) const {
  std::vector<PerformanceEntry*> entries;
  for (const auto& [kind, buffer] : buffers_) {
    if (!buffer.is_on_timeline || (type && *type != kind)) continue;
    entries.insert(entries.end(), buffer.entries.begin(), buffer.entries.end());
  }
  return Filter(entries, name, type);
}

void Performance::Register(PerformanceObserver& observer) {
  if (!std::ranges::count(observers_, &observer)) observers_.push_back(&observer);
}

void Performance::QueueDelivery(PerformanceObserver& observer) {
  owed_delivery_.push_back(&observer);
  if (owed_delivery_.size() > 1) return;
  scope_.loop().QueueTask(loop::TaskSource::kPerformanceTimeline, "PerformanceObserver", [this] {
    const std::vector<script::Root<PerformanceObserver>> observers(owed_delivery_.begin(),
                                                                   owed_delivery_.end());
    owed_delivery_.clear();
    for (PerformanceObserver* each : observers) each->Deliver();
  });
}

void Performance::Trace(script::Tracer& tracer) const {
  EventTarget::Trace(tracer);
  tracer.Visit(buffers_, observers_, owed_delivery_);
}

}  // namespace web
