#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

// What URLSearchParams and FormData both do with a list of names and values.
namespace web {

template <typename Value>
using EntryList = std::vector<std::pair<std::string, Value>>;

template <typename Value>
std::vector<Value> AllValuesOf(const EntryList<Value>& list, const std::string& name) {
  std::vector<Value> values;
  for (const auto& entry : list) {
    if (entry.first == name) values.push_back(entry.second);
  }
  return values;
}

template <typename Value>
std::optional<Value> FirstValueOf(const EntryList<Value>& list, const std::string& name) {
  const auto found = std::ranges::find(list, name, &std::pair<std::string, Value>::first);
  return found == list.end() ? std::nullopt : std::optional(found->second);
}

// The entry takes the place of the first of its name, and the others go.
template <typename Value>
void SetEntry(EntryList<Value>& list, const std::string& name, Value value) {
  auto has_name = [&](const auto& entry) { return entry.first == name; };
  const auto position = std::ranges::find_if(list, has_name) - list.begin();
  std::erase_if(list, has_name);
  list.emplace(list.begin() + position, name, std::move(value));
}

template <typename Entry>
std::optional<Entry> EntryAt(const std::vector<Entry>& list, size_t index) {
  return index < list.size() ? std::optional(list[index]) : std::nullopt;
}

}  // namespace web
