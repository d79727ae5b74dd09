#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "script/exception.h"
#include "script/object.h"

// Web IDL's conversions, chosen by C++ type. script/README.md has the table.
namespace script {

template <typename T>
struct PlainConverter {
  static T FromJs(Handle value);
  static Raw ToJs(T value);
};
template <typename T>
  requires std::is_arithmetic_v<T>
struct Converter<T> : PlainConverter<T> {};

// Strings are UTF-8, so a lone surrogate becomes U+FFFD. std::u16string keeps it.
template <>
struct Converter<std::string> {
  static std::string FromJs(Handle value);
  static Raw ToJs(std::string_view text);
};
template <>
struct Converter<std::string_view> : Converter<std::string> {};
template <>
struct Converter<const char*> : Converter<std::string> {};
template <>
struct Converter<std::u16string> {
  static std::u16string FromJs(Handle value);
  static Raw ToJs(std::u16string_view text);
};

template <>
struct Converter<Value> {
  static Value FromJs(Handle value) { return Value(value); }
  static Raw ToJs(const Value& value) { return value.raw(); }
};
template <>
struct Converter<Traced> {
  static Raw ToJs(const Traced& value) { return value.raw(); }
};
template <>
struct Converter<Function> : Converter<Value> {
  static Function FromJs(Handle value);
};
template <>
struct Converter<Promise> : Converter<Value> {
  static Promise FromJs(Handle value) { return Promise::Resolved(Value(value)); }
};
template <>
struct Converter<std::nullptr_t> {
  static Raw ToJs(std::nullptr_t);
};

bool IsUndefined(Handle value);
bool IsNullish(Handle value);
// Throws unless the value is an object of this interface.
Object& Unwrap(Handle value, const InterfaceBase& interface);

template <typename T>
  requires std::is_base_of_v<Object, T>
struct Converter<T> {
  static T& FromJs(Handle value) { return static_cast<T&>(Unwrap(value, InterfaceOf<T>())); }
  static Raw ToJs(const Object& object) { return object.wrapper().raw(); }
};
template <typename T>
  requires std::is_base_of_v<Object, T>
struct Converter<T*> {
  static T* FromJs(Handle value) {
    return IsNullish(value) ? nullptr : &Converter<T>::FromJs(value);
  }
  static Raw ToJs(const Object* object) {
    return object ? object->wrapper().raw() : Converter<std::nullptr_t>::ToJs(nullptr);
  }
};
template <typename T>
struct Converter<Root<T>> : Converter<T*> {
  static Root<T> FromJs(Handle value) { return Converter<T>::FromJs(value); }
};

// What FromJs gives for a T: a std::string for a std::string_view.
template <typename T>
using Converted = decltype(Converter<T>::FromJs(Handle()));

// As a parameter: may be left out, or undefined. As a result: null when empty.
template <typename T>
struct Converter<std::optional<T>> {
  static auto FromJs(Handle value) {
    using Result = std::optional<Converted<T>>;
    return IsUndefined(value) ? Result() : Result(Converter<T>::FromJs(value));
  }
  static Raw ToJs(const std::optional<T>& value) {
    return value ? Converter<T>::ToJs(*value) : Converter<std::nullptr_t>::ToJs(nullptr);
  }
};

// A parameter that must be given, and is empty for null and undefined.
template <typename T>
struct Nullable : std::optional<T> {
  using std::optional<T>::optional;
};
template <typename T>
struct Converter<Nullable<T>> : Converter<std::optional<T>> {
  static Nullable<T> FromJs(Handle value) {
    return IsNullish(value) ? Nullable<T>() : Nullable<T>(Converter<T>::FromJs(value));
  }
};

// As Value::ForEach, with Web IDL's error for what is not a sequence.
void ForEachInSequence(Handle value, absl::FunctionRef<void(const Value&)> visit);

// From any iterable; to an array.
template <typename T>
struct Converter<std::vector<T>> {
  static std::vector<T> FromJs(Handle value) {
    static_assert(!std::is_pointer_v<T>, "a vector does not keep objects alive; use Root<T>");
    std::vector<T> items;
    ForEachInSequence(value, [&](const Value& item) { items.push_back(item.As<T>()); });
    return items;
  }
  static Raw ToJs(const std::vector<T>& items) {
    const Value array = Value::NewArray();
    for (const T& item : items) array.Push(Value::From(item));
    return array.raw();
  }
};

template <typename First, typename Second>
struct Converter<std::pair<First, Second>> {
  static Raw ToJs(const std::pair<First, Second>& pair) {
    return Value::From(std::vector{Value::From(pair.first), Value::From(pair.second)}).raw();
  }
};

template <typename... Types>
struct Converter<std::variant<Types...>> {
  static Raw ToJs(const std::variant<Types...>& value) {
    return std::visit([](const auto& held) { return Value::From(held).raw(); }, value);
  }
};

// The last parameter of a variadic method.
template <typename T>
struct Rest : std::vector<T> {};

// A copy of the bytes of an ArrayBuffer or a view of one.
struct BufferSource {
  std::string bytes;
};
template <>
struct Converter<BufferSource> {
  static BufferSource FromJs(Handle value);
};

// An options object. Undefined and null count as empty. Read its members in alphabetical order,
// as script can see that order.
class Dictionary {
 public:
  Dictionary() = default;
  explicit Dictionary(const Value& value);

  Value Get(std::string_view name) const;

  // Leaves `field` as it is when the member is undefined, and returns whether it was not.
  template <typename T>
  bool Read(std::string_view name, T& field) const {
    const Value member = Get(name);
    if (member.is_undefined()) return false;
    field = member.As<T>();
    return true;
  }

 private:
  Value object_;
};
template <>
struct Converter<Dictionary> {
  static Dictionary FromJs(Handle value) { return Dictionary(Value(value)); }
};

// A struct with `void ReadFrom(const script::Dictionary&)` is a parameter that may be left out.
template <typename T>
concept DictionaryStruct = requires(T options) { options.ReadFrom(Dictionary()); };
template <DictionaryStruct T>
struct Converter<T> {
  static T FromJs(Handle value) {
    T options;
    options.ReadFrom(Dictionary(Value(value)));
    return options;
  }
};

// The index of `text` in `names`, for a Web IDL enumeration. Throws a TypeError if it is not there.
size_t ParseEnum(std::string_view text, std::span<const std::string_view> names,
                 std::string_view enum_name);

}  // namespace script
