#include "renderer_proc/web/console/inspect.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "base/strings.h"
#include "renderer_proc/web/console/inspect_layout.h"
#include "renderer_proc/web/console/inspect_names.h"
#include "script/convert.h"
#include "script/dom_exception.h"
#include "script/native.h"
#include "script/reflect.h"

namespace web {
namespace {

using base::StrCat;
using script::Builtin;
using script::Type;
using script::Value;

// Whatever depth is asked for, the stack must hold.
constexpr int kMaxDepth = 200;
constexpr size_t kMaxBytesShown = 50;

std::string Count(size_t count, std::string_view what) {
  return StrCat(count, " ", what, count == 1 ? "" : "s");
}

class Inspector {
 public:
  explicit Inspector(const InspectOptions& options) : options_(options) {}

  std::string Format(const Value& value, int level) {
    if (!value.is_object()) return FormatPrimitive(value);
    const Value object = script::WithoutProxies(value);
    if (object.is_null()) return "<Revoked Proxy>";
    if (std::optional<std::string> custom = CallCustom(value, object, level)) return *custom;
    if (std::ranges::count(open_objects_, object)) {
      if (!std::ranges::count(circular_, object)) circular_.push_back(object);
      return StrCat("[Circular *", CircularNumber(object), "]");
    }
    return FormatObject(object, level);
  }

 private:
  size_t CircularNumber(const Value& object) const {
    const auto found = std::ranges::find(circular_, object);
    return found == circular_.end() ? 0 : found - circular_.begin() + 1;
  }

  std::string FormatPrimitive(const Value& value) const {
    if (value.is_string()) return FormatString(value.As<std::u16string>());
    if (value.type() == Type::kSymbol) return script::SymbolToString(value);
    if (value.is_number() && value == Value::From(-0.0)) return "-0";
    return value.As<std::string>() + (value.type() == Type::kBigInt ? "n" : "");
  }

  // A long string is cut, and broken after each of its newlines.
  std::string FormatString(const std::u16string& whole) const {
    const size_t length = std::min(whole.size(), options_.max_string_length);
    const std::string text = Value::From(whole.substr(0, length)).As<std::string>();
    const bool is_long = length > 16 && length + indentation_ + 4 > options_.break_length;
    std::string result;
    for (std::string_view rest = text; result.empty() || !rest.empty();) {
      const size_t end = is_long ? std::min(rest.find('\n'), rest.size() - 1) + 1 : rest.size();
      if (!result.empty()) result += Indent(" +\n", indentation_ + 2);
      result += Quote(rest.substr(0, end));
      rest.remove_prefix(end);
    }
    if (length < whole.size()) result += "... " + Count(whole.size() - length, "more character");
    return result;
  }

  std::optional<std::string> CallCustom(const Value& self, const Value& object, int level) {
    const Value custom = script::GetProperty(object, custom_symbol_);
    if (!custom.is_function() || IsPrototypeOfItsClass(object)) return std::nullopt;
    const Value options = Value::NewObject();
    options.Set("depth", options_.depth - level);
    options.Set("stylize", script::NewFunction("stylize", [](const Value& text) { return text; }));
    const Value inspect = script::NewFunction("inspect", [](const Value& v) { return Inspect(v); });
    const Value result =
        custom.Call(base::JsLane("inspect"), self, options_.depth - level, options, inspect);
    if (result == self) return std::nullopt;
    return result.is_object() ? Format(result, level)
                              : Indent(result.As<std::string>(), indentation_);
  }

  std::string FormatObject(const Value& object, int level) {
    const Builtin kind = script::BuiltinOf(object);
    if (std::optional<std::string> brief = DescribeBriefly(object)) return *brief;
    const bool is_list =
        kind == Builtin::kArray || kind == Builtin::kTypedArray || IsPlatformList(object);
    std::vector<Value> keys = script::OwnKeys(object, is_list || kind == Builtin::kBoxedPrimitive
                                                          ? script::Indices::kLeaveOut
                                                          : script::Indices::kInclude);
    const std::vector<Value> attributes = is_list ? std::vector<Value>() : AttributesOf(object);
    Listing listing = {.base = BaseOf(object, kind, keys),
                       .open = OpeningOf(object, kind, is_list),
                       .close = is_list ? "]" : "}",
                       .is_list = is_list};
    if (keys.empty() && attributes.empty() && !HasContents(object, kind, is_list)) {
      return listing.base.empty() ? listing.open + listing.close : listing.base;
    }
    if (level > std::min(options_.depth, kMaxDepth)) return NameWhenTooDeep(object, kind);

    open_objects_.push_back(object);
    deepest_level_ = level;
    indentation_ += 2;
    AddContents(listing, object, kind, level + 1);
    for (const Value& name : attributes) AddAttribute(listing, object, name, level + 1);
    for (const Value& key : keys) {
      const std::optional<script::OwnProperty> property = script::GetOwnProperty(object, key);
      if (property)
        listing.entries.push_back(NameOf(key) + ": " + FormatProperty(*property, level + 1));
    }
    if (!keys.empty()) listing.is_all_numbers = false;
    indentation_ -= 2;
    open_objects_.pop_back();

    if (const size_t number = CircularNumber(object)) {
      listing.base = StrCat("<ref *", number, ">", listing.base.empty() ? "" : " ", listing.base);
    }
    return LayOut(std::move(listing), indentation_, deepest_level_ - level, options_);
  }

  // Takes out the keys that the text already shows.
  std::string BaseOf(const Value& object, Builtin kind, std::vector<Value>& keys) const {
    if (IsError(object)) {
      const std::string text = DescribeError(object);
      std::erase_if(keys, [&](const Value& key) {
        const bool is_standard = key == Value::From("name") || key == Value::From("message") ||
                                 key == Value::From("stack");
        const Value value = is_standard ? script::GetProperty(object, key) : Value();
        return value.is_string() && text.find(value.As<std::string>()) != std::string::npos;
      });
      return Indent(text, indentation_);
    }
    if (kind == Builtin::kBoxedPrimitive)
      return DescribeBoxed(object, FormatPrimitive(script::Unbox(object)));
    return DescribeLeaf(object, kind);
  }

  static std::vector<const char*> HiddenErrorKeys(const Value& object) {
    std::vector<const char*> names;
    if (!IsError(object)) return names;
    const std::vector<std::string> shown = object.Keys();
    for (const char* name : {"cause", "errors"}) {
      if (script::GetOwnProperty(object, Value::From(name)) && !std::ranges::count(shown, name)) {
        names.push_back(name);
      }
    }
    return names;
  }

  static bool HasContents(const Value& object, Builtin kind, bool is_list) {
    if (is_list) return object.Get("length").As<double>() > 0;
    if (kind == Builtin::kMap || kind == Builtin::kSet) return object.Get("size").As<double>() > 0;
    return kind == Builtin::kPromise || kind == Builtin::kWeakCollection ||
           kind == Builtin::kArrayBuffer || !HiddenErrorKeys(object).empty();
  }

  void AddContents(Listing& listing, const Value& object, Builtin kind, int level) {
    if (listing.is_list) return AddItems(listing, object, level);
    std::vector<std::string>& entries = listing.entries;
    if (kind == Builtin::kMap || kind == Builtin::kSet) {
      AddCollection(listing, script::EntriesOf(object), kind == Builtin::kMap ? 2 : 1, level);
    } else if (kind == Builtin::kWeakCollection) {
      entries.emplace_back("<items unknown>");
    } else if (kind == Builtin::kPromise) {
      entries.push_back(FormatPromise(script::Promise(object), level));
    } else if (kind == Builtin::kArrayBuffer) {
      AddBytes(listing, script::BytesOf(object));
    }
    for (const char* name : HiddenErrorKeys(object)) {
      entries.push_back(StrCat("[", name, "]: ", Format(object.Get(name), level)));
    }
  }

  void AddItems(Listing& listing, const Value& list, int level) {
    const auto length = list.Get("length").As<uint32_t>();
    listing.is_all_numbers = true;
    uint32_t index = 0;
    while (index < length && listing.entries.size() < options_.max_array_length) {
      const std::optional<script::OwnProperty> item =
          script::GetOwnProperty(list, Value::From(index));
      const Type type = item ? item->value.type() : Type::kUndefined;
      if (type != Type::kNumber && type != Type::kBigInt) listing.is_all_numbers = false;
      const uint32_t next = item ? index + 1 : NextIndex(list, index, length);
      listing.entries.push_back(item ? FormatProperty(*item, level)
                                     : StrCat("<", Count(next - index, "empty item"), ">"));
      index = next;
    }
    listing.ends_with_more_items = index < length;
    if (index < length) listing.entries.push_back("... " + Count(length - index, "more item"));
  }

  // Holes may be many, so this goes by the keys.
  static uint32_t NextIndex(const Value& list, uint32_t hole, uint32_t length) {
    for (const Value& key : script::OwnKeys(list)) {
      if (key.is_number() && key.As<uint32_t>() > hole) return key.As<uint32_t>();
    }
    return length;
  }

  void AddCollection(Listing& listing, const std::vector<Value>& values, size_t step, int level) {
    const size_t size = values.size() / step;
    const size_t shown = std::min(size, options_.max_array_length);
    for (size_t i = 0; i < shown * step; i += step) {
      std::string entry = Format(values[i], level);
      if (step == 2) entry += " => " + Format(values[i + 1], level);
      listing.entries.push_back(std::move(entry));
    }
    if (shown < size) listing.entries.push_back("... " + Count(size - shown, "more item"));
  }

  static void AddBytes(Listing& listing, std::span<const uint8_t> bytes) {
    std::string hex;
    for (const uint8_t byte : bytes.first(std::min(bytes.size(), kMaxBytesShown))) {
      absl::StrAppendFormat(&hex, "%s%02x", hex.empty() ? "" : " ", byte);
    }
    if (bytes.size() > kMaxBytesShown)
      hex += " ... " + Count(bytes.size() - kMaxBytesShown, "more byte");
    listing.entries = {"[Uint8Contents]: <" + hex + ">", StrCat("byteLength: ", bytes.size())};
  }

  void AddAttribute(Listing& listing, const Value& object, const Value& name, int level) {
    Value value;
    try {
      value = script::GetProperty(object, name);
    } catch (const script::Exception&) {
      return;  // Some attributes can be read only in some states.
    }
    listing.entries.push_back(NameOf(name) + ": " + Format(value, level));
  }

  std::string FormatPromise(const script::Promise& promise, int level) {
    if (promise.state() == script::Promise::State::kPending) return "<pending>";
    const bool is_rejected = promise.state() == script::Promise::State::kRejected;
    return (is_rejected ? "<rejected> " : "") + Format(promise.result(), level);
  }

  std::string FormatProperty(const script::OwnProperty& property, int level) {
    if (property.has_getter) return property.has_setter ? "[Getter/Setter]" : "[Getter]";
    return property.has_setter ? "[Setter]" : Format(property.value, level);
  }

  static std::string NameOf(const Value& key) {
    return key.type() == Type::kSymbol ? "[" + script::SymbolToString(key) + "]"
                                       : QuoteKey(key.As<std::string>());
  }

  const InspectOptions& options_;
  const Value custom_symbol_ = script::SymbolFor("nodejs.util.inspect.custom");
  std::vector<Value> open_objects_;
  std::vector<Value> circular_;
  size_t indentation_ = 0;
  int deepest_level_ = 0;
};

}  // namespace

bool IsError(const Value& value) {
  return value.is_object() && (script::BuiltinOf(value) == Builtin::kError ||
                               script::Cast<script::DomExceptionObject>(value));
}

std::string Inspect(const Value& value, const InspectOptions& options) {
  return Inspector(options).Format(value, 0);
}

}  // namespace web
