#include "script/value.h"

#include "js/Array.h"
#include "js/Equality.h"
#include "js/ForOfIterator.h"
#include "js/HeapAPI.h"
#include "js/JSON.h"
#include "js/Promise.h"
#include "script/convert.h"
#include "script/internal/functions.h"
#include "script/internal/heap.h"
#include "script/internal/realm.h"

namespace script {

using internal::Check;
using internal::Context;
using internal::FromRaw;
using internal::HandleOf;
using internal::Key;
using internal::Local;
using internal::ObjectOf;
using internal::ToRaw;
using internal::ValueOf;

namespace {

static_assert(sizeof(Traced) == sizeof(JS::Heap<JS::Value>));

bool IsInNursery(const JS::Value& value) {
  return value.isGCThing() && js::gc::IsInsideNursery(value.toGCThing());
}

// The nursery moves its objects, so it must hear of each place outside that points to one.
void Store(Raw& place, Raw value) {
  const JS::Value before = FromRaw(std::exchange(place, value));
  if (IsInNursery(before) || IsInNursery(FromRaw(value))) {
    JS::HeapValuePostWriteBarrier(reinterpret_cast<JS::Value*>(&place), before, FromRaw(value));
  }
}

void KeepIfConstructing(Raw raw) {
  if (FromRaw(raw).isGCThing()) Heap::Current().KeepIfConstructing(raw);
}

void Gather(std::span<const Value> args, JS::RootedValueVector& vector) {
  Check(vector.reserve(args.size()));
  for (const Value& arg : args) vector.infallibleAppend(FromRaw(arg.raw()));
}

}  // namespace

Traced::Traced() : raw_(ToRaw(JS::UndefinedValue())) {}

Traced::Traced(Raw raw) : Traced() {
  Store(raw_, raw);
  KeepIfConstructing(raw);
}

Traced& Traced::operator=(const Traced& other) noexcept {
  Store(raw_, other.raw_);
  KeepIfConstructing(raw_);
  return *this;
}

Traced::~Traced() { Store(raw_, ToRaw(JS::UndefinedValue())); }

bool Traced::is_undefined() const { return FromRaw(raw_).isUndefined(); }

Value::Value(Raw raw) {
  Store(traced_.raw_, raw);
  if (FromRaw(raw).isGCThing()) Heap::Current().Link(*this);
}

Value::Value(Handle handle) : Value(ToRaw(HandleOf(handle))) {}

Value& Value::operator=(const Value& other) noexcept {
  if (this == &other) return *this;
  Store(traced_.raw_, other.raw());
  if (previous_link_) Heap::Unlink(*this);
  if (FromRaw(raw()).isGCThing()) Heap::Current().Link(*this);
  return *this;
}

Value::~Value() {
  if (previous_link_) Heap::Unlink(*this);
}

Value Value::Null() { return ValueOf(JS::NullValue()); }
Value Value::NewObject() { return ValueOf(Check(JS_NewPlainObject(Context()))); }
Value Value::NewArray() { return ValueOf(Check(JS::NewArrayObject(Context(), 0))); }

Type Value::type() const {
  const JS::Value value = FromRaw(raw());
  if (value.isObject()) return Type::kObject;
  if (value.isUndefined()) return Type::kUndefined;
  if (value.isString()) return Type::kString;
  if (value.isNumber()) return Type::kNumber;
  if (value.isNull()) return Type::kNull;
  if (value.isBoolean()) return Type::kBoolean;
  return value.isSymbol() ? Type::kSymbol : Type::kBigInt;
}

bool Value::is_function() const { return is_object() && JS::IsCallable(ObjectOf(*this)); }
bool Value::is_constructor() const { return is_object() && JS::IsConstructor(ObjectOf(*this)); }
bool Value::is_promise() const { return is_object() && JS::IsPromiseObject(Local(*this)); }
bool Value::is_iterable() const { return is_object() && Get("Symbol.iterator").is_function(); }

bool Value::is_array() const {
  bool is_array = false;
  if (is_object()) Check(JS::IsArray(Context(), Local(*this), &is_array));
  return is_array;
}

Object* Value::object() const { return internal::GetWrapped(ObjectOf(*this)); }

Value Value::Get(std::string_view name) const {
  JS::RootedValue result(Context());
  Check(JS_GetPropertyById(Context(), Local(*this), Key(name), &result));
  return ValueOf(result);
}

Value Value::Get(uint32_t index) const {
  JS::RootedValue result(Context());
  Check(JS_GetElement(Context(), Local(*this), index, &result));
  return ValueOf(result);
}

void Value::SetValue(std::string_view name, const Value& value) const {
  Check(JS_SetPropertyById(Context(), Local(*this), Key(name), HandleOf(value)));
}

void Value::Define(std::string_view name, const Value& value, Flags flags) const {
  const unsigned attributes =
      (flags.writable ? 0 : JSPROP_READONLY) | (flags.enumerable ? JSPROP_ENUMERATE : 0);
  Check(JS_DefinePropertyById(Context(), Local(*this), Key(name), HandleOf(value), attributes));
}

void Value::Push(const Value& item) const {
  const Local array(*this);
  uint32_t length = 0;
  Check(JS::GetArrayLength(Context(), array, &length));
  Check(JS_DefineElement(Context(), array, length, HandleOf(item), JSPROP_ENUMERATE));
}

void Value::Freeze() const { Check(JS_FreezeObject(Context(), Local(*this))); }

void Value::SetPrototype(const Value& prototype) const {
  const JS::RootedObject object_or_null(Context(), ObjectOf(prototype));
  Check(JS_SetPrototype(Context(), Local(*this), object_or_null));
}

std::vector<std::string> Value::Keys() const {
  JS::RootedIdVector ids(Context());
  Check(js::GetPropertyKeys(Context(), Local(*this), JSITER_OWNONLY, &ids));
  std::vector<std::string> keys;
  keys.reserve(ids.length());
  for (size_t i = 0; i < ids.length(); ++i) {
    keys.push_back(ValueOf(js::IdToValue(ids[i])).As<std::string>());
  }
  return keys;
}

void Value::ForEach(absl::FunctionRef<void(const Value&)> visit) const {
  JS::ForOfIterator iterator(Context());
  Check(iterator.init(HandleOf(*this)));
  JS::RootedValue item(Context());
  for (bool done = false;;) {
    Check(iterator.next(&item, &done));
    if (done) return;
    visit(ValueOf(item));
  }
}

Value Value::Apply(const base::JsLane& lane, const Value& self, std::span<const Value> args) const {
  lane.CheckHasThread();
  const internal::CallSite no_call;
  JS::RootedValueVector vector(Context());
  Gather(args, vector);
  JS::RootedValue result(Context());
  Check(JS::Call(Context(), HandleOf(self), HandleOf(*this), vector, &result));
  return ValueOf(result);
}

Value Value::Construct(const base::JsLane& lane, std::span<const Value> args) const {
  lane.CheckHasThread();
  const internal::CallSite no_call;
  JS::RootedValueVector vector(Context());
  Gather(args, vector);
  JS::RootedObject result(Context());
  Check(JS::Construct(Context(), HandleOf(*this), vector, &result));
  return ValueOf(result.get());
}

bool Value::operator==(const Value& other) const {
  bool same = raw() == other.raw();
  if (!same && !is_object()) {
    Check(JS::SameValue(Context(), HandleOf(*this), HandleOf(other), &same));
  }
  return same;
}

Value ParseJson(std::string_view text) {
  const JS::RootedString string(Context(), internal::NewString(text));
  JS::RootedValue result(Context());
  Check(JS_ParseJSON(Context(), string, &result));
  return ValueOf(result);
}

Value Global() { return internal::Realm::Current().global(); }

}  // namespace script
