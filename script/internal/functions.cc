#include "script/internal/functions.h"

#include "base/strings.h"
#include "script/call_meter.h"
#include "script/internal/realm.h"

namespace script {
namespace internal {
namespace {

// A function's first reserved slot points to its Member, or a constructor's to its Declaration.
constexpr size_t kDataSlot = 0;
constexpr size_t kOwnerSlot = 1;

constexpr int kCallsInBatch = 64;
thread_local constinit int unmetered_calls = 0;
thread_local std::function<void(int)> call_meter;

void MeterCall() {
  if (++unmetered_calls < kCallsInBatch) return;
  unmetered_calls = 0;
  if (call_meter) call_meter(kCallsInBatch);
}

template <typename T>
const T& DataOf(const JS::CallArgs& args) {
  return *static_cast<const T*>(
      js::GetFunctionNativeReserved(&args.callee(), kDataSlot).toPrivate());
}

Value NewNativeFunction(JSNative entry, std::string_view name, const Native* native,
                        const void* data, unsigned flags = 0) {
  const Key key(name.starts_with("Symbol.") ? base::StrCat("[", name, "]") : std::string(name));
  const unsigned length = native ? native->required_arguments() : 0;
  JSObject* function = JS_GetFunctionObject(
      Check(js::NewFunctionByIdWithReserved(Context(), entry, length, flags, key)));
  js::SetFunctionNativeReserved(function, kDataSlot, JS::PrivateValue(const_cast<void*>(data)));
  return ValueOf(function);
}

void CheckArgumentCount(size_t required, size_t given) {
  if (given >= required) [[likely]] {
    return;
  }
  throw TypeError(base::StrCat(required, required == 1 ? " argument" : " arguments",
                               " required, but only ", given, " present."));
}

JS::Value Invoke(CallSite::Kind kind, const Member& member, const JS::CallArgs& args) {
  const Native& native = kind == CallSite::Kind::kSetter ? *member.setter : *member.native;
  if (member.interface_name) MeterCall();
  Call call(reinterpret_cast<Raw*>(args.base()), args.length());
  const CallSite site(kind, member, call,
                      {args.isConstructing() ? args.newTarget().address() : nullptr});
  try {
    if (member.interface_name) CheckArgumentCount(native.required_arguments(), args.length());
    native.Invoke(call);
  } catch (const Exception& exception) {
    if (!native.returns_promise()) throw;
    call.Return(Promise::Rejected(exception.value()).raw());
  }
  return call.has_result() ? FromRaw(call.result()) : JS::UndefinedValue();
}

template <CallSite::Kind kKind>
bool Enter(JSContext* /*context*/, unsigned count, JS::Value* values) {
  const JS::CallArgs args = JS::CallArgsFromVp(count, values);
  return Guard([&] {
    const JS::Value result = Invoke(kKind, DataOf<Member>(args), args);
    args.rval().set(result);
  });
}

// Web IDL's [Replaceable].
bool EnterReplacingSetter(JSContext* /*context*/, unsigned count, JS::Value* values) {
  const JS::CallArgs args = JS::CallArgsFromVp(count, values);
  return Guard([&] {
    Global().Define(DataOf<Member>(args).name, ValueOf(args.get(0)));
    args.rval().setUndefined();
  });
}

Value Construct(const Members::Declaration& declaration, const JS::CallArgs& args) {
  if (!declaration.constructor_member || !args.isConstructing()) {
    const char* reason = declaration.constructor_member
                             ? "Please use the 'new' operator, this DOM object constructor cannot "
                               "be called as a function."
                             : "Illegal constructor";
    throw Exception(NewError(ErrorType::kTypeError, base::StrCat("Failed to construct '",
                                                                 declaration.name, "': ", reason)));
  }
  Value made = ValueOf(Invoke(CallSite::Kind::kConstructor, *declaration.constructor_member, args));
  if (&args.newTarget().toObject() != ObjectOf(declaration.constructor)) {
    // Called from the constructor of a subclass.
    const Value prototype = ValueOf(args.newTarget()).Get("prototype");
    if (prototype.is_object()) made.SetPrototype(prototype);
  }
  return made;
}

bool EnterConstructor(JSContext* /*context*/, unsigned count, JS::Value* values) {
  const JS::CallArgs args = JS::CallArgsFromVp(count, values);
  return Guard(
      [&] { args.rval().set(HandleOf(Construct(DataOf<Members::Declaration>(args), args))); });
}

void DefineAttribute(const Value& target, const Member& member, Owner owner) {
  const Value getter =
      NewNativeFunction(Enter<CallSite::Kind::kGetter>, "get " + member.name, nullptr, &member);
  Value setter;
  if (member.setter || owner == Owner::kGlobalObject) {
    setter =
        NewNativeFunction(member.setter ? Enter<CallSite::Kind::kSetter> : EnterReplacingSetter,
                          "set " + member.name, member.setter.get(), &member);
  }
  const JS::RootedObject setter_or_null(Context(), ObjectOf(setter));
  Check(JS_DefinePropertyById(Context(), Local(target), Key(member.name), Local(getter),
                              setter_or_null, JSPROP_ENUMERATE));
}

Value MakeLazyValue(const Member& member) {
  const CallSite no_call;
  Call call(nullptr, 0);
  member.native->Invoke(call);
  return Value(call.result());
}

// Owns the C++ side of a function from NewFunction.
struct FunctionOwner : Object {
  Member member;
};

}  // namespace

void DefineMember(const Value& target, const Member& member, Owner owner) {
  switch (member.kind) {
    case Members::Kind::kMethod:
    case Members::Kind::kStatic:
      return target.Define(member.name,
                           NewNativeFunction(Enter<CallSite::Kind::kMethod>, member.name,
                                             member.native.get(), &member),
                           {.writable = true, .enumerable = !member.name.starts_with("Symbol.")});
    case Members::Kind::kAttribute:
    case Members::Kind::kStaticAttribute:
      return DefineAttribute(target, member, owner);
    case Members::Kind::kConstant:
      return target.Define(member.name, Value::From(member.constant),
                           {.writable = false, .enumerable = true});
    case Members::Kind::kLazy:
      return target.Define(member.name, MakeLazyValue(member));
    case Members::Kind::kConstructor:
      return;
  }
}

Value NewConstructor(const Members::Declaration& declaration) {
  const Member* member = declaration.constructor_member;
  return NewNativeFunction(EnterConstructor, declaration.name,
                           member ? member->native.get() : nullptr, &declaration,
                           JSFUN_CONSTRUCTOR);
}

Function NewFunction(std::string_view name, Native* native) {
  std::unique_ptr<Native> owned(native);
  auto& owner = New<FunctionOwner>();
  owner.member = {.kind = Members::Kind::kMethod, .native = std::move(owned)};
  const Value function =
      NewNativeFunction(Enter<CallSite::Kind::kMethod>, name, native, &owner.member);
  js::SetFunctionNativeReserved(ObjectOf(function), kOwnerSlot, FromRaw(owner.wrapper().raw()));
  return Function(function);
}

thread_local constinit CallSite* CallSite::innermost = nullptr;

std::string CallSite::ErrorPrefix() {
  const CallSite* site = Current();
  if (!site || !site->member_->interface_name) return {};
  const std::string& name = site->member_->name;
  const char* interface = site->member_->interface_name;
  switch (site->kind_) {
    case Kind::kMethod:
      return base::StrCat("Failed to execute '", name, "' on '", interface, "': ");
    case Kind::kGetter:
      return base::StrCat("Failed to read the '", name, "' property from '", interface, "': ");
    case Kind::kSetter:
      return base::StrCat("Failed to set the '", name, "' property on '", interface, "': ");
    case Kind::kConstructor:
      return base::StrCat("Failed to construct '", interface, "': ");
  }
  return {};
}

}  // namespace internal

void SetCallMeter(std::function<void(int calls)> meter) {
  internal::call_meter = std::move(meter);
  internal::unmetered_calls = 0;
}

Handle Call::Argument(size_t index) {
  last_argument_ = index;
  return {index < count_ ? static_cast<const void*>(&values_[2 + index])
                         : JS::UndefinedHandleValue.address()};
}

Object& Call::Self(const InterfaceBase& interface) const {
  const JS::Value self = internal::FromRaw(values_[1]);
  Object* object = self.isNullOrUndefined() ? internal::Realm::Current().global_object()
                                            : internal::GetWrapped(internal::ObjectOf(values_[1]));
  if (!object || !object->Implements(interface)) {
    throw Exception(NewError(ErrorType::kTypeError, "Illegal invocation"));
  }
  return *object;
}

Value CurrentNewTarget() { return Value(internal::CallSite::Current()->new_target()); }

size_t CurrentArgumentCount() { return internal::CallSite::Current()->call().count(); }

}  // namespace script
