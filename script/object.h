#pragma once

#include <concepts>
#include <memory>
#include <type_traits>
#include <utility>

#include "script/value.h"

namespace script {

class Members;

// What script sees of a C++ class: a name, a parent and a list of members. The list is read when
// the first object is made or script first names the interface.
struct InterfaceBase {
  const char* name;
  const InterfaceBase* parent;
  void (*declare)(Members&);
};

// Objects of this interface are Ts. One class may have several, as HTMLElement has.
template <typename T>
struct Interface : InterfaceBase {
  constexpr Interface(const char* name, const InterfaceBase* parent,
                      void (*declare)(Members&) = nullptr)
      : InterfaceBase{name, parent, declare} {}
};

// Finds what an Object keeps alive.
class Tracer {
 public:
  explicit Tracer(void* engine_tracer) : engine_tracer_(engine_tracer) {}

  // Takes pointers to Objects, Traced values, anything with a Trace method, and containers,
  // optionals and smart pointers of those. Of a map it visits the values.
  template <typename... Items>
  void Visit(const Items&... items) {
    (VisitOne(items), ...);
  }

 private:
  void VisitObject(const Object* object);
  void VisitTraced(const Traced& value);

  template <typename Item>
  void VisitOne(const Item& item) {
    if constexpr (std::is_same_v<Item, Traced>) {
      VisitTraced(item);
    } else if constexpr (std::is_pointer_v<Item>) {
      VisitObject(item);
    } else if constexpr (std::is_base_of_v<Object, Item>) {
      VisitObject(&item);
    } else if constexpr (requires { item.Trace(*this); }) {
      item.Trace(*this);
    } else if constexpr (requires { item.second; }) {
      VisitOne(item.second);
    } else if constexpr (requires { item.begin(); }) {
      for (const auto& element : item) VisitOne(element);
    } else if (item) {
      VisitOne(*item);
    }
  }

  void* engine_tracer_;
};

// A C++ object that the engine's collector owns. Make one with script::New. It has one wrapper,
// the object that script sees, for its whole life, and lives while any of these holds:
//  - script can reach it, or the Trace() of a live Object visits it;
//  - a pointer or reference to it is on the C++ stack (not inside a vector or a closure);
//  - a Root points to it;
//  - HasPendingActivity() says so.
//
// Objects that die together are destroyed in any order, so a destructor must not touch another
// Object, except through a Weak, and must not enter the engine.
class Object {
 public:
  // For objects that script never sees.
  static const Interface<Object> kInterface;

  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object();

  // An override calls its base class's too.
  virtual void Trace(Tracer& /*tracer*/) const {}
  // Whether this object will still fire events, though nothing points to it.
  virtual bool HasPendingActivity() const { return false; }

  const InterfaceBase& interface() const { return *interface_; }
  bool Implements(const InterfaceBase& wanted) const {
    const InterfaceBase* each = interface_;
    while (each && each != &wanted) each = each->parent;
    return each != nullptr;
  }
  const Traced& wrapper() const { return wrapper_; }

  // Tells the collector of much memory that this object owns, so that it collects in time.
  void SetOwnedBytes(size_t bytes);

 protected:
  Object();

 private:
  friend class Heap;
  friend class Construction;
  template <typename T>
  friend class Weak;

  Traced wrapper_;
  const InterfaceBase* interface_;
  uint32_t heap_index_ = 0;
  uint32_t size_ = 0;
  size_t owned_bytes_ = 0;
  // Shared with each Weak; true until the destructor runs.
  std::shared_ptr<bool> alive_;
};

// For New: makes the wrapper, and keeps alive what a constructor makes until it can be traced.
class Construction {
 public:
  enum class Wrapper { kNew, kGlobalObject };
  Construction(const InterfaceBase& interface, Wrapper wrapper);
  Construction(const Construction&) = delete;
  Construction& operator=(const Construction&) = delete;
  ~Construction();
  void Finish(Object& object, size_t size);

 private:
  friend class Object;
  const InterfaceBase& interface_;
  Value wrapper_;
  Construction* outer_;
};

template <typename T, typename Face, typename... Args>
  requires std::derived_from<T, Face>
T& NewAs(const Interface<Face>& interface, Args&&... args) {
  Construction construction(interface, Construction::Wrapper::kNew);
  T& object = *new T(std::forward<Args>(args)...);
  construction.Finish(object, sizeof(T));
  return object;
}

template <typename T, typename... Args>
T& New(Args&&... args) {
  return NewAs<T>(T::kInterface, std::forward<Args>(args)...);
}

// Makes the C++ object behind the global object. Once for each Engine.
template <typename T, typename... Args>
T& NewGlobal(Args&&... args) {
  Construction construction(T::kInterface, Construction::Wrapper::kGlobalObject);
  T& object = *new T(std::forward<Args>(args)...);
  construction.Finish(object, sizeof(T));
  return object;
}

template <typename T>
const InterfaceBase& InterfaceOf() {
  using Class = std::remove_const_t<T>;
  static_assert(std::is_same_v<decltype(Class::kInterface), const Interface<Class>>,
                "only a class with a kInterface of its own can be told from its base class");
  return Class::kInterface;
}

// A checked downcast: null when it is not a T.
template <typename T>
T* Cast(Object* object) {
  return object && object->Implements(InterfaceOf<T>()) ? static_cast<T*>(object) : nullptr;
}
template <typename T>
const T* Cast(const Object* object) {
  return Cast<T>(const_cast<Object*>(object));
}
template <typename T>
T* Cast(const Value& value) {
  return Cast<T>(value.object());
}

// A pointer that keeps its object alive: for closures, and for containers on the stack.
template <typename T>
class Root {
 public:
  Root() = default;
  Root(T* object) : object_(object) {  // NOLINT(google-explicit-constructor)
    if (object) wrapper_ = static_cast<const Object*>(object)->wrapper();
  }
  Root(T& object) : Root(&object) {}  // NOLINT(google-explicit-constructor)

  T* get() const { return object_; }
  T* operator->() const { return object_; }
  T& operator*() const { return *object_; }
  operator T*() const { return object_; }  // NOLINT(google-explicit-constructor)

 private:
  T* object_ = nullptr;
  Value wrapper_;
};

// A pointer that becomes null when its object is collected.
template <typename T>
class Weak {
 public:
  Weak() = default;
  explicit Weak(T& object) : object_(&object) {
    std::shared_ptr<bool>& alive = static_cast<Object&>(object).alive_;
    if (!alive) alive = std::make_shared<bool>(true);
    alive_ = alive;
  }

  T* get() const { return alive_ && *alive_ ? object_ : nullptr; }

 private:
  T* object_ = nullptr;
  std::shared_ptr<bool> alive_;
};

}  // namespace script
