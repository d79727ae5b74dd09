#include "script/bindings.h"

#include "script/internal/realm.h"

namespace script {

using internal::Realm;

void Members::Add(Kind kind, std::string_view name, Native* native, Native* setter) {
  // Errors name the global's own interface, whichever one declares the member.
  const Object* global = declaration_.on_global_object ? Realm::Current().global_object() : nullptr;
  declaration_.members.push_back(
      {.kind = kind,
       .name = std::string(name),
       .interface_name = global ? global->interface().name : declaration_.name,
       .native = std::unique_ptr<Native>(native),
       .setter = std::unique_ptr<Native>(setter)});
  if (kind == Kind::kConstructor) declaration_.constructor_member = &declaration_.members.back();
}

void Members::Constant(std::string_view name, double value) {
  Add(Kind::kConstant, name, nullptr);
  declaration_.members.back().constant = value;
}

void Members::SetIndexed(IndexedProperties properties) {
  declaration_.indexed = std::move(properties);
}
void Members::ArrayIterable() { declaration_.is_array_iterable = true; }
void Members::Named(NamedProperties properties) { declaration_.named = std::move(properties); }
void Members::SetPairIterable(PairGetter get) { declaration_.pair_getter = std::move(get); }
void Members::SetSerializer(Taker take) { declaration_.serializer = std::move(take); }
void Members::SetTransferrer(Taker take) { declaration_.transferrer = std::move(take); }
void Members::OnGlobalObject() { declaration_.on_global_object = true; }

void ExposeInterface(const InterfaceBase& interface, const char* other_name) {
  Realm::Current().Expose(interface, other_name ? other_name : interface.name);
}

void Withdraw(std::string_view name) { Realm::Current().Withdraw(std::string(name)); }

void Extend(const InterfaceBase& interface, Declare declare) {
  Realm::Current().Extend(interface, std::move(declare));
}

void ExtendGlobal(const Declare& declare) { Realm::Current().ExtendGlobal(declare); }

Value NewNamespace(const char* name, const Declare& declare) {
  return Realm::Current().NewNamespace(name, declare);
}

Value ConstructorOf(const InterfaceBase& interface) {
  return Realm::Current().Use(interface).constructor;
}

Value PrototypeOf(const InterfaceBase& interface) {
  return Realm::Current().Use(interface).prototype;
}

}  // namespace script
