#include "script/structured_clone.h"

#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "base/strings.h"
#include "js/ArrayBuffer.h"
#include "js/StructuredClone.h"
#include "script/internal/realm.h"
#include "script/reflect.h"

namespace script {

using internal::Check;
using internal::Context;
using internal::Guard;
using internal::HandleOf;
using internal::kHidden;
using internal::ObjectOf;
using internal::ValueOf;

// The engine copies what JavaScript defines. For anything else it stores an index into `others`.
struct Serialized::Contents {
  std::vector<std::function<Value()>> others;
  JSStructuredCloneData data{JS::StructuredCloneScope::SameProcess};
};

namespace {

using Contents = Serialized::Contents;
using Declaration = Members::Declaration;

constexpr uint32_t kOtherTag = JS_SCTAG_USER_MIN;
constexpr uint32_t kErrorTag = kOtherTag + 1;
struct Reading {
  const Contents& contents;
  std::vector<Root<Object>> transferred;
};

Exception CannotClone(const Value& value) {
  std::string what = value.is_function() ? FunctionToString(value) : "#<Object>";
  if (const Object* object = value.object())
    what = base::StrCat(object->interface().name, " object");
  if (value.is_promise()) what = "#<Promise>";
  return DomException("DataCloneError", what + " could not be cloned.");
}

const Members::Taker* FindTaker(const Value& value, Members::Taker Declaration::*kind) {
  const Object* object = value.object();
  const Declaration* each = object ? &internal::Realm::Current().Use(object->interface()) : nullptr;
  while (each && !(each->*kind)) each = each->parent;
  return each ? &(each->*kind) : nullptr;
}

std::function<Value()> TakeObject(const Value& value, Members::Taker Declaration::*kind) {
  const Members::Taker* take = FindTaker(value, kind);
  if (!take) throw CannotClone(value);
  return [revive = (*take)(*value.object())] { return revive().wrapper().get(); };
}

// This version of the engine cannot copy errors itself. So this lists an error's type, and then
// the name and value of each field, and `copy` gets the list.
template <typename Copy>
auto CopyError(const Value& error, const Copy& copy) {
  // An error that is its own cause must not be followed for ever.
  thread_local int depth = 0;
  constexpr int kMaxCauses = 32;
  std::vector<Value> list = {Value::From(error.Get("name").As<std::string>())};
  for (const std::string_view key : {"message", "cause", "stack"}) {
    const std::optional<OwnProperty> own = GetOwnProperty(error, Value::From(key));
    if (key != "stack" && (!own || own->has_getter || depth >= kMaxCauses)) continue;
    list.push_back(Value::From(key));
    list.push_back(key == "cause" ? own->value : Value::From(error.Get(key).As<std::string>()));
  }
  ++depth;
  const absl::Cleanup leave = [] { --depth; };
  return copy(Value::From(list));
}

Value ReviveError(const Value& list) {
  constexpr std::array kNames = {"EvalError",   "RangeError", "ReferenceError",
                                 "SyntaxError", "TypeError",  "URIError"};
  std::string name = list.Get(0U).As<std::string>();
  if (!std::ranges::count(kNames, name)) name = "Error";
  Value error = NewError(ErrorType::kError, "");
  error.SetPrototype(Global().Get(name).Get("prototype"));
  Check(JS_DeleteProperty(Context(), internal::Local(error), "message"));
  for (uint32_t i = 1; list.Get(i).is_string(); i += 2) {
    error.Define(list.Get(i).As<std::string>(), list.Get(i + 1), kHidden);
  }
  return error;
}

std::function<Value()> TakeError(const Value& error) {
  return [list = CopyError(error, [](const Value& fields) { return Serialized(fields); })] {
    return ReviveError(list.Deserialize().value);
  };
}

uint32_t Add(void* contents, std::function<Value()> revive) {
  auto& others = static_cast<Contents*>(contents)->others;
  others.push_back(std::move(revive));
  return others.size() - 1;
}

bool Write(JSContext*, JSStructuredCloneWriter* writer, JS::HandleObject object, bool*,
           void* contents) {
  return Guard([&] {
    const Value value = ValueOf(object.get());
    const uint32_t index = Add(contents, BuiltinOf(value) == Builtin::kError
                                             ? TakeError(value)
                                             : TakeObject(value, &Declaration::serializer));
    Check(JS_WriteUint32Pair(writer, kOtherTag, index));
  });
}

JSObject* Read(JSContext*, JSStructuredCloneReader*, const JS::CloneDataPolicy&, uint32_t /*tag*/,
               uint32_t index, void* reading) {
  Value value;
  Guard([&] { value = static_cast<Reading*>(reading)->contents.others[index](); });
  return ObjectOf(value);
}

void CheckTransferList(std::span<const Value> transfer) {
  for (size_t i = 0; i < transfer.size(); ++i) {
    const bool is_buffer = IsArrayBuffer(transfer[i]);
    if (is_buffer && JS::IsDetachedArrayBufferObject(ObjectOf(transfer[i]))) {
      throw DomException("DataCloneError",
                         base::StrCat("ArrayBuffer at index ", i, " is already detached."));
    }
    if (!is_buffer && !FindTaker(transfer[i], &Declaration::transferrer)) {
      throw DomException("DataCloneError",
                         base::StrCat("Value at index ", i, " does not have a transferable type."));
    }
  }
}

// The list has been checked. Refusing here without an exception would end the script.
bool CanTransfer(JSContext*, JS::HandleObject, bool*, void*) { return true; }

bool WriteTransfer(JSContext*, JS::HandleObject object, void* contents, uint32_t* tag,
                   JS::TransferableOwnership* ownership, void** pointer, uint64_t* index) {
  *tag = kOtherTag;
  *ownership = JS::SCTAG_TMO_UNOWNED;
  *pointer = nullptr;
  return Guard([&] {
    *index = Add(contents, TakeObject(ValueOf(object.get()), &Declaration::transferrer));
  });
}

bool ReadTransfer(JSContext*, JSStructuredCloneReader*, uint32_t /*tag*/, void* /*pointer*/,
                  uint64_t index, void* closure, JS::MutableHandleObject result) {
  auto& reading = *static_cast<Reading*>(closure);
  return Guard([&] {
    const Value value = reading.contents.others[index]();
    reading.transferred.emplace_back(value.object());
    result.set(ObjectOf(value));
  });
}

void ReportError(JSContext*, uint32_t error, void*, const char*) {
  if (JS_IsExceptionPending(Context())) return;
  const char* message = "The value could not be cloned.";
  if (error == JS_SCERR_DUP_TRANSFERABLE) message = "A value is in the transfer list twice.";
  if (error == JS_SCERR_TYPED_ARRAY_DETACHED)
    message = "An ArrayBuffer is detached and could not be cloned.";
  Guard([&] { throw DomException("DataCloneError", message); });
}

constexpr JSStructuredCloneCallbacks kCallbacks = {
    .read = Read,
    .write = Write,
    .reportError = ReportError,
    .readTransfer = ReadTransfer,
    .writeTransfer = WriteTransfer,
    .canTransfer = CanTransfer,
};

// As bytes, what the engine cannot copy is a description, itself as bytes, after its length.

using Describe = const std::function<Value(Object&)>;
using Revive = const std::function<Object*(const Value&)>;
constexpr auto kBetweenProcesses = JS::StructuredCloneScope::DifferentProcess;

Exception CannotRead() { return DomException("DataCloneError", "The message could not be read."); }

bool WriteDescription(JSContext*, JSStructuredCloneWriter* writer, JS::HandleObject object, bool*,
                      void* closure) {
  return Guard([&] {
    Describe& describe = *static_cast<Describe*>(closure);
    const Value value = ValueOf(object.get());
    const auto write = [&](const Value& description) {
      if (description.is_undefined()) throw CannotClone(value);
      return WriteBytes(description, describe);
    };
    const bool is_error = !value.object() && BuiltinOf(value) == Builtin::kError;
    const std::string bytes = is_error
                                  ? CopyError(value, write)
                                  : write(value.object() ? describe(*value.object()) : Value());
    Check(JS_WriteUint32Pair(writer, is_error ? kErrorTag : kOtherTag, bytes.size()));
    Check(JS_WriteBytes(writer, bytes.data(), bytes.size()));
  });
}

JSObject* ReadDescription(JSContext*, JSStructuredCloneReader* reader, const JS::CloneDataPolicy&,
                          uint32_t tag, uint32_t size, void* closure) {
  Value value;
  Guard([&] {
    Revive& revive = *static_cast<Revive*>(closure);
    std::string bytes(size, 0);
    Check(JS_ReadBytes(reader, bytes.data(), size));
    const Value description = ReadBytes(bytes, revive);
    if (!description.is_array()) throw CannotRead();
    if (tag == kErrorTag) {
      value = ReviveError(description);
    } else if (const Object* object = revive(description)) {
      value = object->wrapper();
    } else {
      throw CannotRead();
    }
  });
  return ObjectOf(value);
}

constexpr JSStructuredCloneCallbacks kByteCallbacks = {
    .read = ReadDescription, .write = WriteDescription, .reportError = ReportError};

}  // namespace

std::string WriteBytes(const Value& value, Describe& describe) {
  JSStructuredCloneData data(kBetweenProcesses);
  Check(JS_WriteStructuredClone(Context(), HandleOf(value), &data, kBetweenProcesses, {},
                                &kByteCallbacks, const_cast<std::remove_cv_t<Describe>*>(&describe),
                                HandleOf(Value())));
  std::string bytes;
  data.ForEachDataChunk([&bytes](const char* chunk, size_t size) {
    bytes.append(chunk, size);
    return true;
  });
  return bytes;
}

Value ReadBytes(std::string_view bytes, Revive& revive) {
  if (bytes.empty() || bytes.size() % sizeof(uint64_t) != 0) throw CannotRead();
  JSStructuredCloneData data(kBetweenProcesses);
  Check(data.AppendBytes(bytes.data(), bytes.size()));
  JS::RootedValue value(Context());
  Check(JS_ReadStructuredClone(Context(), data, JS_STRUCTURED_CLONE_VERSION, kBetweenProcesses,
                               &value, {}, &kByteCallbacks,
                               const_cast<std::remove_cv_t<Revive>*>(&revive)));
  return ValueOf(value);
}

Serialized::Serialized(const Value& value, std::span<const Value> transfer) : bits_(value.raw()) {
  if (!internal::FromRaw(bits_).isGCThing() && transfer.empty()) return;
  CheckTransferList(transfer);
  contents_ = std::make_shared<Contents>();
  const Value list =
      transfer.empty() ? Value() : Value::From(std::vector(transfer.begin(), transfer.end()));
  Check(JS_WriteStructuredClone(Context(), HandleOf(value), &contents_->data,
                                JS::StructuredCloneScope::SameProcess, {}, &kCallbacks,
                                contents_.get(), HandleOf(list)));
  // So that a buffer which never arrives is freed.
  contents_->data.setCallbacks(&kCallbacks, nullptr, OwnTransferablePolicy::OwnsTransferablesIfAny);
}

Serialized::Result Serialized::Deserialize() const {
  if (foreign_) return foreign_->Deserialize();
  if (!contents_) return {Value(bits_)};
  Reading reading = {*contents_};
  JS::RootedValue value(Context());
  Check(JS_ReadStructuredClone(Context(), contents_->data, JS_STRUCTURED_CLONE_VERSION,
                               JS::StructuredCloneScope::SameProcess, &value, {}, &kCallbacks,
                               &reading));
  return {ValueOf(value), std::move(reading.transferred)};
}

}  // namespace script
