#pragma once

#include <string>
#include <string_view>
#include <vector>

// CSSOM's "common serializing idioms".
namespace css {

// Chromium: six significant digits.
std::string SerializeNumber(double number);
std::string SerializeIdentifier(std::string_view name);
std::string SerializeString(std::string_view text);

// Joins the parts that are not empty.
std::string JoinParts(const std::vector<std::string>& parts, std::string_view separator = " ");

// Joins what `serialize` makes of each item.
template <typename Items, typename Serializer>
std::string JoinEach(const Items& items, std::string_view separator, Serializer serialize) {
  std::vector<std::string> parts;
  for (const auto& item : items) parts.push_back(serialize(item));
  return JoinParts(parts, separator);
}

// marginTop becomes margin-top, and WebkitBox becomes -webkit-box.
std::string CamelCaseToDashes(std::string_view name);
std::string DashesToCamelCase(std::string_view name);
// kInlineBlock becomes inline-block, and kWebkitBox becomes -webkit-box.
std::string EnumeratorToDashes(std::string_view enumerator);

}  // namespace css
