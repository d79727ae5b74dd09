#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "script/convert.h"

namespace web {

// Performance Timeline's PerformanceEntry. Its many kinds differ only in their read-only fields, so
// one class serves all, and each kind's interface lists its names.
class PerformanceEntry : public script::Object {
 public:
  static const script::Interface<PerformanceEntry> kInterface;
  using Kind = script::Interface<PerformanceEntry>;

  // `type` is a string literal.
  PerformanceEntry(std::string_view type, std::string name, double start_time, double duration)
      : type_(type), name_(std::move(name)), start_time_(start_time), duration_(duration) {}

  std::string_view type() const { return type_; }
  const std::string& name() const { return name_; }
  double start_time() const { return start_time_; }
  double duration() const { return duration_; }
  void set_duration(double duration) { duration_ = duration; }

  // `field` is a string literal.
  template <typename T>
  PerformanceEntry& Set(std::string_view field, const T& value) {
    SetValue(field, script::Value::From(value));
    return *this;
  }
  script::Value Get(std::string_view field) const;
  static void DeclareFields(script::Members& members, std::initializer_list<const char*> fields);

  void Trace(script::Tracer& tracer) const override { tracer.Visit(fields_); }

 private:
  void SetValue(std::string_view field, const script::Value& value);
  script::Value ToJson() const;

  std::string_view type_;
  std::string name_;
  double start_time_;
  double duration_;
  std::vector<std::pair<std::string_view, script::Traced>> fields_;
};

using Entries = std::vector<script::Root<PerformanceEntry>>;

// "filter buffer by name and type": those that match, in order of their start.
Entries Filter(const std::vector<PerformanceEntry*>& entries,
               const std::optional<std::string>& name, const std::optional<std::string>& type);

// Declares getEntries, getEntriesByType and getEntriesByName for a T with a Find(name, type).
template <typename T, typename Members>
void DeclareEntryQueries(Members& members) {
  members.Method("getEntries", [](T& self) { return self.Find({}, {}); });
  members.Method("getEntriesByType",
                 [](T& self, const std::string& type) { return self.Find({}, type); });
  members.Method("getEntriesByName",
                 [](T& self, const std::string& name, const std::optional<std::string>& type) {
                   return self.Find(name, type);
                 });
}

}  // namespace web
