#include "renderer_proc/web/timing/performance_entry.h"

#include <algorithm>

#include "script/bindings.h"

namespace web {

using script::Value;

const PerformanceEntry::Kind PerformanceEntry::kInterface(
    "PerformanceEntry", nullptr, [](script::Members& members) {
      members.Attribute("name", &PerformanceEntry::name);
      members.Attribute("entryType", &PerformanceEntry::type);
      members.Attribute("startTime", &PerformanceEntry::start_time);
      members.Attribute("duration", &PerformanceEntry::duration);
      members.Method("toJSON", &PerformanceEntry::ToJson);
    });

void PerformanceEntry::DeclareFields(script::Members& members,
                                     std::initializer_list<const char*> fields) {
  for (const char* field : fields) {
    members.Attribute(field, [field](PerformanceEntry& self) { return self.Get(field); });
  }
}

void PerformanceEntry::SetValue(std::string_view field, const Value& value) {
  const auto found = std::ranges::find(fields_, field, &decltype(fields_)::value_type::first);
  if (found == fields_.end()) {
    fields_.emplace_back(field, value);
  } else {
    found->second = value;
  }
}

Value PerformanceEntry::Get(std::string_view field) const {
  const auto found = std::ranges::find(fields_, field, &decltype(fields_)::value_type::first);
  return found == fields_.end() ? Value::Null() : found->second.get();
}

Value PerformanceEntry::ToJson() const {
  Value json = Value::NewObject();
  json.Set("name", name_);
  json.Set("entryType", type_);
  json.Set("startTime", start_time_);
  json.Set("duration", duration_);
  for (const auto& [field, value] : fields_) {
    if (field != "detail" && !value.get().object()) json.Set(field, value);
  }
  return json;
}

Entries Filter(const std::vector<PerformanceEntry*>& entries,
               const std::optional<std::string>& name, const std::optional<std::string>& type) {
  std::vector<PerformanceEntry*> matches;
  for (PerformanceEntry* entry : entries) {
    if ((!name || entry->name() == *name) && (!type || entry->type() == *type))
      matches.push_back(entry);
  }
  // Times are coarse, but a long task or frame surely began before what it holds.
  std::ranges::stable_sort(matches, {}, [](const PerformanceEntry* entry) {
    return std::pair(entry->start_time(), !entry->type().starts_with("long"));
  });
  return {matches.begin(), matches.end()};
}

}  // namespace web
