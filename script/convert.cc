#include "script/convert.h"

#include <algorithm>

#include "base/strings.h"
#include "js/String.h"
#include "script/internal/functions.h"
#include "script/internal/realm.h"

namespace script {

using internal::CallSite;
using internal::Check;
using internal::Context;
using internal::HandleOf;
using internal::ToRaw;

namespace {

// In Chromium's words.
Exception WrongType(std::string_view type) {
  const CallSite* site = CallSite::Current();
  if (!site || site->kind() == CallSite::Kind::kSetter) {
    return TypeError(base::StrCat("The provided value is not of type '", type, "'."));
  }
  return TypeError(base::StrCat("parameter ", site->call().last_argument() + 1, " is not of type '",
                                type, "'."));
}

}  // namespace

template <typename T>
T PlainConverter<T>::FromJs(Handle value) {
  if constexpr (std::is_same_v<T, bool>) {
    return JS::ToBoolean(HandleOf(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    double number = 0;
    Check(JS::ToNumber(Context(), HandleOf(value), &number));
    return static_cast<T>(number);
  } else {
    // Wrapping to 64 bits and then to fewer is the same as wrapping to fewer.
    int64_t integer = 0;
    Check(JS::ToInt64(Context(), HandleOf(value), &integer));
    return static_cast<T>(integer);
  }
}

template <typename T>
Raw PlainConverter<T>::ToJs(T value) {
  if constexpr (std::is_same_v<T, bool>) {
    return ToRaw(JS::BooleanValue(value));
  } else {
    // Any other NaN's bits would be read as a pointer.
    return ToRaw(JS::NumberValue(JS::CanonicalizeNaN(static_cast<double>(value))));
  }
}

template struct PlainConverter<bool>;
template struct PlainConverter<int8_t>;
template struct PlainConverter<uint8_t>;
template struct PlainConverter<int16_t>;
template struct PlainConverter<uint16_t>;
template struct PlainConverter<int32_t>;
template struct PlainConverter<uint32_t>;
template struct PlainConverter<int64_t>;
template struct PlainConverter<uint64_t>;
template struct PlainConverter<float>;
template struct PlainConverter<double>;

std::string Converter<std::string>::FromJs(Handle value) {
  return internal::ToUtf8(Check(JS::ToString(Context(), HandleOf(value))));
}

Raw Converter<std::string>::ToJs(std::string_view text) {
  return ToRaw(JS::StringValue(internal::NewString(text)));
}

std::u16string Converter<std::u16string>::FromJs(Handle value) {
  JSString* string = Check(JS::ToString(Context(), HandleOf(value)));
  std::u16string text(JS::GetStringLength(string), u'\0');
  Check(JS::CopyStringChars(Context(), text.data(), string, text.size()));
  return text;
}

Raw Converter<std::u16string>::ToJs(std::u16string_view text) {
  return ToRaw(JS::StringValue(Check(JS_NewUCStringCopyN(Context(), text.data(), text.size()))));
}

Function Converter<Function>::FromJs(Handle value) {
  Function function{Value(value)};
  if (!function.is_function()) throw WrongType("Function");
  return function;
}

Raw Converter<std::nullptr_t>::ToJs(std::nullptr_t) { return ToRaw(JS::NullValue()); }

bool IsUndefined(Handle value) { return HandleOf(value).isUndefined(); }
bool IsNullish(Handle value) { return HandleOf(value).isNullOrUndefined(); }

Object& Unwrap(Handle value, const InterfaceBase& interface) {
  Object* object = internal::GetWrapped(internal::ObjectOf(ToRaw(HandleOf(value))));
  if (!object || !object->Implements(interface)) throw WrongType(interface.name);
  return *object;
}

void ForEachInSequence(Handle value, absl::FunctionRef<void(const Value&)> visit) {
  const Value sequence(value);
  if (!sequence.is_object())
    throw TypeError("The provided value cannot be converted to a sequence.");
  if (!sequence.is_iterable()) {
    throw TypeError("The object must have a callable @@iterator property.");
  }
  sequence.ForEach(visit);
}

BufferSource Converter<BufferSource>::FromJs(Handle value) {
  const Value source(value);
  if (!IsArrayBuffer(source) && !IsArrayBufferView(source)) {
    throw WrongType("(ArrayBuffer or ArrayBufferView)");
  }
  const std::span<uint8_t> bytes = BytesOf(source);
  return {{bytes.begin(), bytes.end()}};
}

Dictionary::Dictionary(const Value& value) : object_(value) {
  if (!value.is_object() && !value.is_nullish()) {
    throw TypeError("The provided value is not an object.");
  }
}

Value Dictionary::Get(std::string_view name) const {
  return object_.is_object() ? object_.Get(name) : Value();
}

size_t ParseEnum(std::string_view text, std::span<const std::string_view> names,
                 std::string_view enum_name) {
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) {
    throw TypeError(base::StrCat("The provided value '", text,
                                 "' is not a valid enum value of type ", enum_name, "."));
  }
  return found - names.begin();
}

}  // namespace script
