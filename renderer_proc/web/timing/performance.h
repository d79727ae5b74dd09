#pragma once

#include <map>
#include <vector>

#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/timing/performance_entry.h"

namespace web {

class PerformanceObserver;

// `performance`: the clock, and the timeline that keeps entries and hands them to observers.
class Performance : public EventTarget {
 public:
  static const script::Interface<Performance> kInterface;

  // Event Timing: quicker events are kept only for an observer that asks.
  static constexpr double kDefaultDurationThreshold = 104;

  struct Buffer {
    size_t limit = SIZE_MAX;
    // Some kinds can be had only through an observer.
    bool is_on_timeline = true;
    std::vector<PerformanceEntry*> entries;
    size_t dropped = 0;

    void Trace(script::Tracer& tracer) const { tracer.Visit(entries); }
  };

  explicit Performance(GlobalScope& scope);

  GlobalScope& scope() const { return scope_; }
  // In milliseconds since 1970.
  double time_origin() const { return time_origin_; }

  // `type` is a string literal.
  void Support(std::string_view type, Buffer buffer) { buffers_.emplace(type, std::move(buffer)); }
  const std::map<std::string_view, Buffer, std::less<>>& buffers() const { return buffers_; }
  Buffer& BufferOf(std::string_view type) { return buffers_.find(type)->second; }

  // "queue a PerformanceEntry": keeps it, and tells observers.
  void Queue(PerformanceEntry& entry);
  void NotifyObservers(PerformanceEntry& entry);
  void Clear(std::string_view type, const std::optional<std::string>& name);
  Entries Find(const std::optional<std::string>& name,
               const std::optional<std::string>& type) const;

  void Register(PerformanceObserver& observer);
  void Unregister(PerformanceObserver& observer) { std::erase(observers_, &observer); }
  // Observers are called in the order in which they got their first entry.
  void QueueDelivery(PerformanceObserver& observer);

  void Trace(script::Tracer& tracer) const override;

 private:
  GlobalScope& scope_;
  double time_origin_;
  std::map<std::string_view, Buffer, std::less<>> buffers_;
  std::vector<PerformanceObserver*> observers_;
  std::vector<PerformanceObserver*> owed_delivery_;
};

}  // namespace web
