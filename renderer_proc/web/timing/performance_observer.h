#pragma once

#include <set>

#include "renderer_proc/web/timing/performance.h"

namespace web {

class PerformanceObserver : public script::Object {
 public:
  static const script::Interface<PerformanceObserver> kInterface;
  static void Expose();

  explicit PerformanceObserver(const script::Function& callback);

  // Keeps the entry for the next delivery, if it is of a wanted kind.
  void Offer(PerformanceEntry& entry);
  void Deliver();

  void Trace(script::Tracer& tracer) const override { tracer.Visit(callback_, entries_); }

 private:
  // An observer is given a list of types at once, or one type at a time, and never both.
  enum class Mode { kUndecided, kList, kOneAtATime };

  void Observe(const script::Dictionary& options);
  void SetMode(Mode mode);
  bool AddType(const std::string& type);
  void Disconnect();
  Entries TakeRecords();

  Performance& performance_;
  script::Traced callback_;
  Mode mode_ = Mode::kUndecided;
  std::set<std::string, std::less<>> types_;
  double duration_threshold_ = Performance::kDefaultDurationThreshold;
  std::vector<PerformanceEntry*> entries_;
  bool owes_dropped_count_ = false;
};

}  // namespace web
