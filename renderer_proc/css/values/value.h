#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_proc/css/color.h"
#include "renderer_proc/css/values/units.h"

namespace css {

enum class PropertyId : uint16_t;

// A specified value: what the author wrote, checked against a grammar and in its canonical order.
struct Value {
  enum class Kind : uint8_t {
    kKeyword,  // `text`, in lower case. A slash is a keyword too.
    kName,     // `text`: an identifier of the author's own.
    kString,
    kUrl,
    kNumeric,   // `number` and `unit`.
    kColor,     // A colour that needs no computing.
    kFunction,  // `text`, and an item for each argument.
    kMath,      // See math.h.
    kSpaceList,
    kCommaList,
    kBrackets,
    // While a shorthand is parsed: the one item is the value of the longhand `property`.
    kLonghand,
    // `text` can be parsed only once var() is substituted, and then as a value of `property`.
    kUnparsed,
  };

  static Value Keyword(std::string_view text) { return {.text = std::string(text)}; }
  static Value Numeric(double number, Unit unit) {
    return {.kind = Kind::kNumeric, .unit = unit, .number = number};
  }
  // Makes one value of a run of them, among which the keyword "," separates the items of a list.
  static Value FromParts(std::span<Value> parts);

  bool Is(std::string_view keyword) const { return kind == Kind::kKeyword && text == keyword; }
  bool IsFunction(std::string_view name) const { return kind == Kind::kFunction && text == name; }
  bool is_keyword() const { return kind == Kind::kKeyword; }
  bool is_numeric() const { return kind == Kind::kNumeric; }
  bool is_quantity() const { return kind == Kind::kNumeric || kind == Kind::kMath; }

  // A value that is not such a list is its own only item.
  std::span<const Value> CommaItems() const { return ItemsIf(Kind::kCommaList); }
  std::span<const Value> SpaceItems() const { return ItemsIf(Kind::kSpaceList); }
  std::span<const Value> ItemsIf(Kind list) const {
    return kind == list ? std::span(items) : std::span(this, 1);
  }

  bool operator==(const Value&) const;

  Kind kind = Kind::kKeyword;
  // For a calculation, the unit that its result will have.
  Unit unit = Unit::kNumber;
  // For a calculation: a negative result becomes zero.
  bool non_negative = false;
  PropertyId property{};
  double number = 0;
  Color color;
  std::string text;
  std::vector<Value> items;
};

// `initial`, `inherit`, `unset`, `revert` or `revert-layer`, in any case.
bool IsCssWideKeyword(std::string_view word);
inline bool IsCssWideKeyword(const Value& value) {
  return value.is_keyword() && IsCssWideKeyword(value.text);
}

std::string Serialize(const Value& value);

}  // namespace css
