#include "renderer_proc/css/values/value.h"

#include <algorithm>
#include <iterator>

#include "base/strings.h"
#include "renderer_proc/css/syntax/serialize.h"
#include "renderer_proc/css/values/colors.h"
#include "renderer_proc/css/values/math.h"

namespace css {
namespace {

std::string SerializeItems(const Value& value, std::string_view separator) {
  return JoinEach(value.items, separator, [](const Value& item) { return Serialize(item); });
}

bool IsComma(const Value& value) { return value.Is(","); }

}  // namespace

bool Value::operator==(const Value&) const = default;

Value Value::FromParts(std::span<Value> parts) {
  if (parts.size() == 1) return std::move(parts[0]);
  if (std::ranges::none_of(parts, IsComma)) {
    return {.kind = Kind::kSpaceList,
            .items = {std::move_iterator(parts.begin()), std::move_iterator(parts.end())}};
  }
  Value list{.kind = Kind::kCommaList};
  for (auto start = parts.begin();;) {
    const auto comma = std::find_if(start, parts.end(), IsComma);
    list.items.push_back(FromParts({start, comma}));
    if (comma == parts.end()) return list;
    start = comma + 1;
  }
}

bool IsCssWideKeyword(std::string_view word) {
  for (const std::string_view each : {"initial", "inherit", "unset", "revert", "revert-layer"}) {
    if (word.size() == each.size() && base::EqualsIgnoreCase(word, each)) return true;
  }
  return false;
}

std::string Serialize(const Value& value) {
  using enum Value::Kind;
  switch (value.kind) {
    case kKeyword:
    case kUnparsed:
      return value.text;
    case kName:
      return SerializeIdentifier(value.text);
    case kString:
      return SerializeString(value.text);
    case kUrl:
      return base::StrCat("url(", SerializeString(value.text), ")");
    case kNumeric:
      if (value.unit == Unit::kInteger) return base::StrCat(ToInteger(value.number));
      return base::StrCat(SerializeNumber(value.number), NameOf(value.unit));
    case kColor:
      return Serialize(value.color);
    case kFunction:
      return base::StrCat(value.text, "(", SerializeItems(value, ", "), ")");
    case kMath:
      return SerializeMath(value);
    case kSpaceList:
    case kLonghand:
      return SerializeItems(value, " ");
    case kCommaList:
      return SerializeItems(value, ", ");
    case kBrackets:
      return base::StrCat("[", SerializeItems(value, " "), "]");
  }
  return {};
}

}  // namespace css
