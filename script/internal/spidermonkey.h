#pragma once

#include <string>
#include <string_view>

#include "js/CallAndConstruct.h"
#include "js/Conversions.h"
#include "js/Object.h"
#include "js/PropertyAndElement.h"
#include "jsapi.h"
#include "jsfriendapi.h"
#include "script/exception.h"
#include "script/value.h"

// Between our types and SpiderMonkey's, and between C++ exceptions and its way of failing: a
// false or null result, with an exception pending on the context.
namespace script::internal {

// Like a built-in's methods: a for-in loop does not see it.
constexpr Value::Flags kHidden = {.writable = true, .enumerable = false};

extern thread_local constinit JSContext* current_context;
inline JSContext* Context() { return current_context; }

inline Raw ToRaw(const JS::Value& value) { return static_cast<Raw>(value.asRawBits()); }
inline JS::Value FromRaw(Raw raw) { return JS::Value::fromRawBits(static_cast<uint64_t>(raw)); }

inline JS::HandleValue HandleOf(Handle handle) {
  return JS::HandleValue::fromMarkedLocation(static_cast<const JS::Value*>(handle.location));
}
inline JS::HandleValue HandleOf(const Value& value) { return HandleOf(value.handle()); }

inline Value ValueOf(const JS::Value& value) { return Value(ToRaw(value)); }
// Undefined for null.
inline Value ValueOf(JSObject* object) {
  return object ? ValueOf(JS::ObjectValue(*object)) : Value();
}
// Null for a primitive.
inline JSObject* ObjectOf(Raw raw) {
  return FromRaw(raw).isObject() ? &FromRaw(raw).toObject() : nullptr;
}
inline JSObject* ObjectOf(const Value& value) { return ObjectOf(value.raw()); }

// A rooted object, for the length of a scope or an expression. Boxes a primitive.
class Local : public JS::RootedObject {
 public:
  explicit Local(const Value& value);
};

// A rooted property key.
class Key : public JS::RootedId {
 public:
  explicit Key(std::string_view name);
};

// Throws the pending exception, or Terminated if there is none.
[[noreturn]] void ThrowPending();

inline void Check(bool succeeded) {
  if (!succeeded) [[unlikely]] {
    ThrowPending();
  }
}
template <typename T>
T* Check(T* result) {
  Check(result != nullptr);
  return result;
}

void SetPending(const Exception& exception);

// Runs `steps` for the engine, through whose frames no C++ exception may pass.
template <typename Steps>
bool Guard(Steps steps) {
  try {
    steps();
    return true;
  } catch (const Exception& exception) {
    SetPending(exception);
  } catch (const Terminated&) {
    // Failing with nothing pending is what script cannot catch.
    JS_ClearPendingException(Context());
  }
  return false;
}

JSString* NewString(std::string_view text);
std::string ToUtf8(JSString* string);

}  // namespace script::internal
