#include "script/internal/realm.h"

#include "js/GlobalObject.h"
#include "js/Proxy.h"
#include "js/Realm.h"
#include "js/RealmOptions.h"
#include "script/internal/functions.h"
#include "script/internal/heap.h"
#include "script/internal/iterable.h"
#include "script/internal/legacy_platform_object.h"
#include "script/internal/recent_builtins.h"

namespace script::internal {
namespace {

constexpr size_t kObjectSlot = 0;
constexpr Value::Flags kFixed = {.writable = false, .enumerable = false};

constexpr JSClassOps kWrapperOps = {.finalize = FinalizeWrapped, .trace = TraceWrapped};
constexpr JSClass kWrapperClass = {
    "Object", JSCLASS_HAS_RESERVED_SLOTS(1) | JSCLASS_FOREGROUND_FINALIZE, &kWrapperOps};

}  // namespace

const JSClassOps Realm::kGlobalOps = {
    .newEnumerate =
        [](JSContext* cx, JS::HandleObject global, JS::MutableHandleIdVector ids,
           bool enumerable_only) {
          return JS_NewEnumerateStandardClasses(cx, global, ids, enumerable_only) && Guard([&] {
                   // Sorted, since a hash table's order differs from run to run.
                   std::vector<std::string> names;
                   for (const auto& [name, lazy] : current->lazy_globals_) {
                     const bool is_enumerable = std::holds_alternative<const Member*>(lazy);
                     if (is_enumerable || !enumerable_only) names.push_back(name);
                   }
                   std::ranges::sort(names);
                   for (const std::string& name : names) Check(ids.append(Key(name)));
                 });
        },
    .resolve =
        [](JSContext* cx, JS::HandleObject global, JS::HandleId id, bool* resolved) {
          if (!JS_ResolveStandardClass(cx, global, id, resolved)) return false;
          if (*resolved) return Guard([&] { DidMakeStandardClass(id); });
          return Guard([&] { *resolved = current->ResolveGlobal(id); });
        },
    .trace = JS_GlobalObjectTraceHook,
};
const JSClass Realm::kGlobalClass = {"Object", JSCLASS_GLOBAL_FLAGS, &kGlobalOps};

thread_local constinit Realm* Realm::current = nullptr;

Realm::Realm() {
  current = this;
  JS::RealmOptions options;
  options.creationOptions()
      .setWeakRefsEnabled(JS::WeakRefSpecifier::EnabledWithoutCleanupSome)
      .setSharedMemoryAndAtomicsEnabled(true)
      .setDefineSharedArrayBufferConstructor(false)
      .setPropertyErrorMessageFixEnabled(true);
  JSObject* global = Check(
      JS_NewGlobalObject(Context(), &kGlobalClass, nullptr, JS::FireOnNewGlobalHook, options));
  global_ = ValueOf(global);
  JS::EnterRealm(Context(), global);
}

Realm::~Realm() {
  JS::LeaveRealm(Context(), nullptr);
  current = nullptr;
}

Object* Realm::global_object() const { return GetWrapped(ObjectOf(global_)); }

Value Realm::NewWrapper(const InterfaceBase& interface) {
  const Declaration& declaration = Use(interface);
  const Local prototype(declaration.prototype);
  for (const Declaration* each = &declaration; each; each = each->parent) {
    if (each->indexed || each->named)
      return ValueOf(NewLegacyPlatformObject(declaration, prototype));
  }
  return ValueOf(Check(JS_NewObjectWithGivenProto(Context(), &kWrapperClass, prototype)));
}

Value Realm::MakeGlobal(const InterfaceBase& interface) {
  global_interface_ = &interface;
  Find(interface).on_global_object = true;
  global_.SetPrototype(Use(interface).prototype);
  return global_;
}

Realm::Declaration& Realm::Find(const InterfaceBase& interface) {
  std::unique_ptr<Declaration>& declaration = declarations_[&interface];
  if (!declaration) {
    declaration = std::make_unique<Declaration>();
    declaration->name = interface.name;
    declaration->interface = &interface;
  }
  return *declaration;
}

Realm::Declaration& Realm::Use(const InterfaceBase& interface) {
  Declaration& declaration = Find(interface);
  if (!ObjectOf(declaration.prototype)) Build(declaration);
  return declaration;
}

void Realm::Build(Declaration& declaration) {
  const InterfaceBase& interface = *declaration.interface;
  if (interface.parent && interface.parent != &Object::kInterface) {
    declaration.parent = &Use(*interface.parent);
  }
  declaration.prototype = Value::NewObject();
  if (declaration.parent) declaration.prototype.SetPrototype(declaration.parent->prototype);

  Members members(declaration);
  if (interface.declare) interface.declare(members);
  for (const Declare& declare : std::exchange(declaration.waiting_extensions, {})) declare(members);

  declaration.constructor = NewConstructor(declaration);
  if (declaration.parent) declaration.constructor.SetPrototype(declaration.parent->constructor);
  Check(JS_LinkConstructorAndPrototype(Context(), Local(declaration.constructor),
                                       Local(declaration.prototype)));
  declaration.prototype.Define("Symbol.toStringTag", Value::From(interface.name), kFixed);
  DefineIteration(declaration);
  DefineNewMembers(declaration);
}

void Realm::DefineNewMembers(Declaration& declaration) {
  while (declaration.members_defined < declaration.members.size()) {
    const Member& member = declaration.members[declaration.members_defined++];
    const bool is_static =
        member.kind == Members::Kind::kStatic || member.kind == Members::Kind::kStaticAttribute;
    if (is_static || member.kind == Members::Kind::kConstant) {
      DefineMember(declaration.constructor, member);
    }
    if (is_static || member.kind == Members::Kind::kConstructor) continue;
    if (declaration.on_global_object) {
      lazy_globals_.insert_or_assign(member.name, &member);
    } else {
      DefineMember(declaration.prototype, member);
    }
  }

  // Web IDL's "named properties object" goes behind the global's prototype, so that every real
  // property hides an element's id.
  if (!declaration.on_global_object || !declaration.named) return;
  JS::RootedObject behind(Context());
  Check(JS_GetPrototype(Context(), Local(declaration.prototype), &behind));
  if (js::IsProxy(behind)) return;
  declaration.prototype.SetPrototype(ValueOf(NewLegacyPlatformObject(declaration, behind)));
}

void Realm::Expose(const InterfaceBase& interface, const char* name) {
  lazy_globals_.insert_or_assign(name, &interface);
}

void Realm::Extend(const InterfaceBase& interface, Declare declare) {
  Declaration& declaration = Find(interface);
  if (!ObjectOf(declaration.prototype)) {
    declaration.waiting_extensions.push_back(std::move(declare));
    return;
  }
  Members members(declaration);
  declare(members);
  DefineNewMembers(declaration);
}

Value Realm::NewNamespace(const char* name, const Declare& declare) {
  Declaration& declaration = namespaces_.emplace_back();
  declaration.name = name;
  declaration.prototype = declaration.constructor = Value::NewObject();
  declaration.prototype.Define("Symbol.toStringTag", Value::From(name), kFixed);
  Members members(declaration);
  declare(members);
  DefineNewMembers(declaration);
  return declaration.prototype;
}

bool Realm::ResolveGlobal(JS::HandleId id) {
  if (!id.isString()) return false;
  // Taken out for good, so that a deleted property stays deleted.
  const auto entry = lazy_globals_.extract(ToUtf8(id.toString()));
  if (!entry) return false;
  if (const auto* member = std::get_if<const Member*>(&entry.mapped())) {
    DefineMember(global_, **member, Owner::kGlobalObject);
  } else if (const auto* make = std::get_if<Value (*)()>(&entry.mapped())) {
    global_.Define(entry.key(), (*make)(), kHidden);
  } else {
    const Declaration& declaration = Use(*std::get<const InterfaceBase*>(entry.mapped()));
    global_.Define(entry.key(), declaration.constructor, kHidden);
  }
  return true;
}

bool IsWrapper(JSObject* object) {
  const JSClass* js_class = JS::GetClass(object);
  return js_class == &kWrapperClass || js_class == &kLegacyPlatformObjectClass ||
         js_class == &Realm::kGlobalClass;
}

Object* GetWrapped(JSObject* object) {
  if (!object || !IsWrapper(object)) return nullptr;
  return JS::GetMaybePtrFromReservedSlot<Object>(object, kObjectSlot);
}

void SetWrapped(JSObject* wrapper, Object* object) {
  JS::SetReservedSlot(wrapper, kObjectSlot, JS::PrivateValue(object));
}

void TraceWrapped(JSTracer* engine_tracer, JSObject* wrapper) {
  Tracer tracer(engine_tracer);
  if (const Object* object = GetWrapped(wrapper)) object->Trace(tracer);
}

void FinalizeWrapped(JS::GCContext* /*context*/, JSObject* wrapper) {
  auto* object = JS::GetMaybePtrFromReservedSlot<Object>(wrapper, kObjectSlot);
  if (object) Heap::Current().Destroy(*object, wrapper);
}

}  // namespace script::internal
