#include <algorithm>

#include "js/ArrayBuffer.h"
#include "js/experimental/TypedData.h"
#include "script/internal/spidermonkey.h"
#include "script/value.h"

namespace script {

using internal::Check;
using internal::Context;
using internal::ObjectOf;

namespace {

Value Filled(JSObject* buffer_or_view, std::string_view bytes) {
  Value value = internal::ValueOf(Check(buffer_or_view));
  std::ranges::copy(bytes, BytesOf(value).begin());
  return value;
}

}  // namespace

bool IsArrayBuffer(const Value& value) {
  return value.is_object() && JS::IsArrayBufferObject(ObjectOf(value));
}

bool IsArrayBufferView(const Value& value) {
  return value.is_object() && JS_IsArrayBufferViewObject(ObjectOf(value));
}

std::span<uint8_t> BytesOf(const Value& buffer_or_view) {
  size_t length = 0;
  uint8_t* data = nullptr;
  bool is_shared = false;
  if (IsArrayBuffer(buffer_or_view)) {
    JS::GetObjectAsArrayBuffer(ObjectOf(buffer_or_view), &length, &data);
  } else if (IsArrayBufferView(buffer_or_view)) {
    JS_GetObjectAsArrayBufferView(ObjectOf(buffer_or_view), &length, &is_shared, &data);
  }
  return {data, length};
}

Value NewArrayBuffer(std::string_view bytes) {
  return Filled(JS::NewArrayBuffer(Context(), bytes.size()), bytes);
}

Value NewUint8Array(std::string_view bytes) {
  return Filled(JS_NewUint8Array(Context(), bytes.size()), bytes);
}

Value NewUint8ClampedArray(std::string_view bytes) {
  return Filled(JS_NewUint8ClampedArray(Context(), bytes.size()), bytes);
}

}  // namespace script
