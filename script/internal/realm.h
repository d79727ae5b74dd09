#pragma once

#include <memory>
#include <variant>

#include "absl/container/flat_hash_map.h"
#include "script/internal/declaration.h"
#include "script/internal/spidermonkey.h"

namespace script::internal {

// The global object, and each interface's prototype and constructor. Nothing is made before it is
// needed, so the number of interfaces costs start-up nothing.
class Realm {
 public:
  using Declaration = Members::Declaration;

  static Realm& Current() { return *current; }

  // Enters the new realm for good.
  Realm();
  ~Realm();

  const Value& global() const { return global_; }
  // Null until NewGlobal is done.
  Object* global_object() const;

  Value NewWrapper(const InterfaceBase& interface);
  Value MakeGlobal(const InterfaceBase& interface);

  // Makes the prototype and constructor if need be.
  Declaration& Use(const InterfaceBase& interface);

  void Expose(const InterfaceBase& interface, const char* name);
  void ExposeValue(const char* name, Value (*make)()) {
    lazy_globals_.insert_or_assign(name, make);
  }
  void Withdraw(const std::string& name) { lazy_globals_.erase(name); }
  void Extend(const InterfaceBase& interface, Declare declare);
  void ExtendGlobal(const Declare& declare) { Extend(*global_interface_, declare); }
  Value NewNamespace(const char* name, const Declare& declare);

 private:
  using LazyGlobal = std::variant<const InterfaceBase*, const Member*, Value (*)()>;
  static const JSClassOps kGlobalOps;
  static const JSClass kGlobalClass;

  Declaration& Find(const InterfaceBase& interface);
  void Build(Declaration& declaration);
  void DefineNewMembers(Declaration& declaration);
  bool ResolveGlobal(JS::HandleId id);

  static thread_local constinit Realm* current;

  Value global_;
  const InterfaceBase* global_interface_ = nullptr;
  absl::flat_hash_map<const InterfaceBase*, std::unique_ptr<Declaration>> declarations_;
  std::deque<Declaration> namespaces_;
  // Properties of the global object that script has not looked at yet.
  absl::flat_hash_map<std::string, LazyGlobal> lazy_globals_;

  friend bool IsWrapper(JSObject* object);
};

bool IsWrapper(JSObject* object);
// The Object behind a wrapper. Null for any other object.
Object* GetWrapped(JSObject* object);
void SetWrapped(JSObject* wrapper, Object* object);
void TraceWrapped(JSTracer* tracer, JSObject* wrapper);
void FinalizeWrapped(JS::GCContext* context, JSObject* wrapper);

}  // namespace script::internal
