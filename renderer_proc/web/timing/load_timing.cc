#include "renderer_proc/web/timing/load_timing.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>

#include "renderer_proc/web/fetch/resource_timing.h"
#include "renderer_proc/web/timing/hooks.h"
#include "renderer_proc/web/timing/install.h"
#include "renderer_proc/web/timing/performance.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::Value;

constexpr size_t kDefaultResourceBufferSize = 250;

constexpr std::array kMilestones = {"navigationStart",
                                    "unloadEventStart",
                                    "unloadEventEnd",
                                    "redirectStart",
                                    "redirectEnd",
                                    "fetchStart",
                                    "domainLookupStart",
                                    "domainLookupEnd",
                                    "connectStart",
                                    "connectEnd",
                                    "secureConnectionStart",
                                    "requestStart",
                                    "responseStart",
                                    "responseEnd",
                                    "domLoading",
                                    "domInteractive",
                                    "domContentLoadedEventStart",
                                    "domContentLoadedEventEnd",
                                    "domComplete",
                                    "loadEventStart",
                                    "loadEventEnd"};

const PerformanceEntry::Kind kResource(
    "PerformanceResourceTiming", &PerformanceEntry::kInterface, [](script::Members& members) {
      PerformanceEntry::DeclareFields(
          members,
          {"initiatorType",   "nextHopProtocol", "workerStart",           "redirectStart",
           "redirectEnd",     "fetchStart",      "domainLookupStart",     "domainLookupEnd",
           "connectStart",    "connectEnd",      "secureConnectionStart", "requestStart",
           "responseStart",   "responseEnd",     "transferSize",          "encodedBodySize",
           "decodedBodySize", "responseStatus",  "contentType",           "deliveryType"});
    });

constexpr std::initializer_list<const char*> kNavigationNumbers = {
    "unloadEventStart",         "unloadEventEnd", "domInteractive", "domContentLoadedEventStart",
    "domContentLoadedEventEnd", "domComplete",    "loadEventStart", "loadEventEnd",
    "activationStart"};

const PerformanceEntry::Kind kNavigation("PerformanceNavigationTiming", &kResource,
                                         [](script::Members& members) {
                                           PerformanceEntry::DeclareFields(members,
                                                                           kNavigationNumbers);
                                           PerformanceEntry::DeclareFields(members, {"type"});
                                         });

void SetResourceFields(PerformanceEntry& entry, const GlobalScope& scope,
                       const ResourceTiming& resource) {
  const net::LoadTiming& timing = resource.timing;
  const auto stamp = [&](base::TimePoint time) {
    return time == base::TimePoint() ? 0 : scope.ToTimestamp(time);
  };
  const auto detail = [&](base::TimePoint time) {
    return timing.details_allowed ? stamp(time) : 0;
  };
  const auto size = [&](uint64_t bytes) { return timing.details_allowed ? bytes : 0; };
  // Simplified: looking up the name and the TLS handshake count as connecting.
  entry.Set("initiatorType", resource.initiator_type)
      .Set("nextHopProtocol", timing.details_allowed ? timing.protocol : "")
      .Set("workerStart", 0)
      .Set("redirectStart", detail(timing.redirect_start))
      .Set("redirectEnd", detail(timing.redirect_end))
      .Set("fetchStart", stamp(timing.details_allowed ? timing.fetch_start : timing.start))
      .Set("domainLookupStart", detail(timing.connect_start))
      .Set("domainLookupEnd", detail(timing.connect_start))
      .Set("connectStart", detail(timing.connect_start))
      .Set("connectEnd", detail(timing.connect_end))
      .Set("secureConnectionStart",
           resource.url.starts_with("https:") ? detail(timing.connect_start) : 0)
      .Set("requestStart", detail(timing.request_start))
      .Set("responseStart", detail(timing.response_start))
      .Set("responseEnd", stamp(timing.response_end))
      .Set("transferSize", size(timing.transfer_size))
      .Set("encodedBodySize", size(timing.encoded_size))
      .Set("decodedBodySize", size(timing.decoded_size))
      .Set("responseStatus", resource.status)
      .Set("contentType", resource.content_type)
      .Set("deliveryType",
           size(timing.decoded_size) > 0 && timing.transfer_size == 0 ? "cache" : "");
}

// `performance.timing`, which shows the navigation entry's times in the old way.
class PageLoad : public script::Object {
 public:
  static const script::Interface<PageLoad> kInterface;

  explicit PageLoad(Performance& performance) : performance_(performance) {}

  void DidFetchDocument(const ResourceTiming& resource) {
    entry_ = &script::NewAs<PerformanceEntry>(kNavigation, "navigation", resource.url, 0, 0);
    SetResourceFields(*entry_, performance_.scope(), resource);
    for (const char* field : kNavigationNumbers) entry_->Set(field, 0);
    entry_->Set("type", type);
    performance_.BufferOf("navigation").entries.push_back(entry_);
  }

  void Reach(const char* milestone) {
    if (!entry_) return;
    const GlobalScope& scope = performance_.scope();
    const double now = scope.ToTimestamp(scope.clock().Now());
    entry_->Set(milestone, now);
    if (std::string_view(milestone) != "loadEventEnd") return;
    entry_->set_duration(now);
    performance_.NotifyObservers(*entry_);
  }

  Milestone Find(std::string_view name) const {
    if (name == "navigationStart") return {true, 0};
    const Value time = entry_ ? entry_->Get(name == "domLoading" ? "responseEnd" : name) : Value();
    return {time.is_number() && time.As<double>() > 0, time.is_number() ? time.As<double>() : 0};
  }

  // Whole milliseconds since 1970, or zero.
  double EpochTimeOf(std::string_view name) const {
    const Milestone milestone = Find(name);
    return milestone.has_happened ? std::floor(performance_.time_origin() + milestone.time) : 0;
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(entry_); }

  const char* type = "navigate";

 private:
  Performance& performance_;
  PerformanceEntry* entry_ = nullptr;
};

const script::Interface<PageLoad> PageLoad::kInterface(
    "PerformanceTiming", nullptr, [](script::Members& members) {
      for (const char* name : kMilestones) {
        members.Attribute(name, [name](PageLoad& self) { return self.EpochTimeOf(name); });
      }
      members.Method("toJSON", [](PageLoad& self) {
        Value json = Value::NewObject();
        for (const char* name : kMilestones) json.Set(name, self.EpochTimeOf(name));
        return json;
      });
    });

// Resource Timing: entries that find the buffer full wait here, while script may make room.
class Overflow : public script::Object {
 public:
  explicit Overflow(GlobalScope& scope) : performance_(scope.Get<Performance>()) {}

  void Add(PerformanceEntry& entry) {
    if (entries_.empty() && HasRoom()) return performance_.Queue(entry);
    // Before the observers' task, which tells them how many entries were dropped.
    if (entries_.empty()) {
      performance_.scope().loop().QueueTask(loop::TaskSource::kPerformanceTimeline,
                                            "resourcetimingbufferfull", [this] { Empty(); });
    }
    entries_.push_back(&entry);
    performance_.NotifyObservers(entry);
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(entries_); }

 private:
  Performance::Buffer& buffer() const { return performance_.BufferOf("resource"); }
  bool HasRoom() const { return buffer().entries.size() < buffer().limit; }

  // "fire a buffer full event"
  void Empty() {
    while (!entries_.empty()) {
      const size_t waiting = entries_.size();
      if (!HasRoom()) performance_.Fire("resourcetimingbufferfull");
      for (; !entries_.empty() && HasRoom(); entries_.pop_front()) {
        buffer().entries.push_back(entries_.front());
      }
      if (entries_.size() >= waiting) buffer().dropped += std::exchange(entries_, {}).size();
    }
  }

  Performance& performance_;
  std::deque<PerformanceEntry*> entries_;
};

void DidLoadResource(Performance& performance, const ResourceTiming& resource) {
  GlobalScope& scope = performance.scope();
  if (resource.initiator_type == "navigation")
    return scope.Find<PageLoad>()->DidFetchDocument(resource);
  const double start = scope.ToTimestamp(resource.timing.start);
  auto& entry =
      script::NewAs<PerformanceEntry>(kResource, "resource", resource.url, start,
                                      scope.ToTimestamp(resource.timing.response_end) - start);
  SetResourceFields(entry, scope, resource);
  scope.Get<Overflow>().Add(entry);
}

}  // namespace

void InstallResourceTiming(Performance& performance) {
  performance.Support("resource", {.limit = kDefaultResourceBufferSize});
  OnResourceTiming(performance.scope(), [&performance](const ResourceTiming& resource) {
    DidLoadResource(performance, resource);
  });
  script::Expose(kResource);
  script::Extend(Performance::kInterface, [](script::Members& members) {
    DeclareEventHandlers(members, {"resourcetimingbufferfull"});
    members.Method("clearResourceTimings", [](Performance& self) { self.Clear("resource", {}); });
    members.Method("setResourceTimingBufferSize", [](Performance& self, uint32_t size) {
      self.BufferOf("resource").limit = size;
    });
  });
}

void InstallNavigationTiming(Performance& performance) {
  performance.Support("navigation", {});
  performance.scope().Attach<PageLoad>(performance);
  script::Expose(kNavigation, PageLoad::kInterface);
  script::Extend(Performance::kInterface, [](script::Members& members) {
    members.Attribute("timing", [](Performance& self) { return self.scope().Find<PageLoad>(); });
  });
}

bool IsMilestoneName(std::string_view name) { return std::ranges::count(kMilestones, name) > 0; }

std::optional<Milestone> TimeOfMilestone(GlobalScope& scope, std::string_view name) {
  const auto* load = scope.Find<PageLoad>();
  if (!load || !IsMilestoneName(name)) return std::nullopt;
  return load->Find(name);
}

void SetNavigationType(GlobalScope& window, const char* type) {
  window.Find<PageLoad>()->type = type;
}

void ReportLoadMilestone(GlobalScope& window, const char* name) {
  if (auto* load = window.Find<PageLoad>()) load->Reach(name);
}

}  // namespace web
