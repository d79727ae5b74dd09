#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/lanes.h"

namespace script {

class Object;
class Value;

// The bits of a JavaScript value, unknown to the collector. Good only until the next allocation.
enum class Raw : uint64_t {};

// The address of a value that the collector does know about.
struct Handle {
  const void* location;
};

// How a C++ type crosses to and from JavaScript; see convert.h.
template <typename T>
struct Converter;

// A JavaScript value as a member of an Object, whose Trace() must visit it. It lives only as long
// as its owner is reachable, so it can be part of a cycle.
class Traced {
 public:
  Traced();
  explicit Traced(Raw raw);
  Traced(const Value& value);  // NOLINT(google-explicit-constructor)
  Traced(const Traced& other) noexcept : Traced(other.raw_) {}
  Traced& operator=(const Traced& other) noexcept;
  ~Traced();

  Value get() const;
  operator Value() const;  // NOLINT(google-explicit-constructor)
  bool is_undefined() const;
  // Whether this is the very same object, or a primitive with the same bits.
  bool operator==(const Value& other) const;

  Raw raw() const { return raw_; }
  Handle handle() const { return {&raw_}; }

 private:
  friend class Value;
  Raw raw_;
};

enum class Type { kUndefined, kNull, kBoolean, kNumber, kBigInt, kString, kSymbol, kObject };

// A JavaScript value that stays alive while this exists: for locals, parameters and closures. As
// a member of an Object it would leak any cycle through it, so use Traced there. A value never
// leaves its thread.
//
// Whatever can run script (conversions, Get, Set, calls) can throw script::Exception.
class Value {
 public:
  Value() = default;
  explicit Value(Raw raw);
  explicit Value(Handle handle);
  Value(const Value& other) noexcept : Value(other.raw()) {}
  Value& operator=(const Value& other) noexcept;
  ~Value();

  template <typename T>
  static Value From(const T& value) {
    return Value(Converter<std::decay_t<const T>>::ToJs(value));
  }
  static Value Null();
  static Value NewObject();
  static Value NewArray();

  Type type() const;
  bool is_undefined() const { return type() == Type::kUndefined; }
  bool is_null() const { return type() == Type::kNull; }
  bool is_nullish() const { return type() <= Type::kNull; }
  bool is_boolean() const { return type() == Type::kBoolean; }
  bool is_number() const { return type() == Type::kNumber; }
  bool is_string() const { return type() == Type::kString; }
  bool is_object() const { return type() == Type::kObject; }
  bool is_function() const;
  bool is_constructor() const;
  bool is_array() const;
  bool is_promise() const;
  bool is_iterable() const;

  // Converts as Web IDL converts an argument.
  template <typename T>
  decltype(auto) As() const {
    return Converter<T>::FromJs(handle());
  }
  // The C++ object behind this value, or null. See also script::Cast.
  Object* object() const;

  // A name such as "Symbol.iterator" means that well-known symbol.
  Value Get(std::string_view name) const;
  Value Get(uint32_t index) const;
  template <typename T>
  void Set(std::string_view name, const T& value) const {
    SetValue(name, From(value));
  }
  // Makes a data property without calling setters. It is always configurable.
  struct Flags {
    bool writable;
    bool enumerable;
  };
  void Define(std::string_view name, const Value& value, Flags flags = {true, true}) const;
  void Push(const Value& item) const;
  void Freeze() const;
  void SetPrototype(const Value& prototype) const;
  // As Object.keys.
  std::vector<std::string> Keys() const;
  // As for-of.
  void ForEach(absl::FunctionRef<void(const Value&)> visit) const;

  // Most callers want web::GlobalScope::InvokeCallback, which also reports errors and cleans up.
  template <typename... Args>
  Value Call(const base::JsLane& lane, const Value& self, const Args&... args) const {
    return Apply(lane, self, std::array<Value, sizeof...(Args)>{From(args)...});
  }
  Value Apply(const base::JsLane& lane, const Value& self, std::span<const Value> args) const;
  Value Construct(const base::JsLane& lane, std::span<const Value> args = {}) const;

  // As Object.is.
  bool operator==(const Value& other) const;

  Raw raw() const { return traced_.raw(); }
  Handle handle() const { return traced_.handle(); }

 private:
  friend class Heap;
  void SetValue(std::string_view name, const Value& value) const;

  Traced traced_;
  // A value that points into the heap is on the heap's list of roots.
  Value** previous_link_ = nullptr;
  Value* next_ = nullptr;
};

inline Traced::Traced(const Value& value) : Traced(value.raw()) {}
inline Value Traced::get() const { return Value(raw_); }
inline Traced::operator Value() const { return get(); }
inline bool Traced::operator==(const Value& other) const { return raw_ == other.raw(); }

// As a parameter, a value that must be callable.
class Function : public Value {
 public:
  explicit Function(const Value& value) : Value(value) {}
};

// A method that returns one of these rejects it instead of throwing.
class Promise : public Value {
 public:
  enum class State { kPending, kFulfilled, kRejected };

  // `value` must be a promise.
  explicit Promise(const Value& value) : Value(value) {}
  static Promise New();
  // As Promise.resolve and Promise.reject.
  static Promise Resolved(const Value& value = {});
  static Promise Rejected(const Value& reason);

  // For a promise from New(). Only the first call counts.
  void Resolve(const Value& value = {}) const;
  void Reject(const Value& reason) const;

  // Takes functions (see script::NewFunction), or undefined to pass the result on.
  Promise Then(const Value& on_fulfilled, const Value& on_rejected = {}) const;

  State state() const;
  Value result() const;
  bool is_handled() const;
  // The same for as long as it lives, and never another promise's.
  uint64_t id() const;
  void MarkAsHandled() const;
};

// Binary data. The span is good only until script next runs or anything is allocated.
bool IsArrayBuffer(const Value& value);
bool IsArrayBufferView(const Value& value);
std::span<uint8_t> BytesOf(const Value& buffer_or_view);
Value NewArrayBuffer(std::string_view bytes);
Value NewUint8Array(std::string_view bytes);
Value NewUint8ClampedArray(std::string_view bytes);

Value ParseJson(std::string_view text);

// The global object.
Value Global();

}  // namespace script
