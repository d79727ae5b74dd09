#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "script/native.h"

namespace script {

// `list[0]`, as on a NodeList.
struct IndexedProperties {
  std::function<size_t(Object&)> length;
  std::function<Value(Object&, size_t index)> get;
};

// `map.name`, as on a DOMStringMap. On the global's interface: elements by id.
struct NamedProperties {
  std::function<std::vector<std::string>(Object&)> names;
  std::function<std::optional<Value>(Object&, const std::string& name)> get;
  std::function<void(Object&, const std::string& name, const Value&)> set;  // May be null.
  std::function<void(Object&, const std::string& name)> remove;             // May be null.
  bool enumerable = true;
  // Whether a name hides a member of the prototype.
  bool override_builtins = false;
};

// Makes an object again, on any thread, from what structured clone took of another.
using Reviver = std::function<Object&()>;

// Lists what script sees of an interface. script/README.md has an example.
//
// A method, getter or setter is a member function, or any callable whose first parameter is a
// reference to the object. A name such as "Symbol.asyncIterator" means that well-known symbol.
class Members {
 public:
  struct Declaration;
  explicit Members(Declaration& declaration) : declaration_(declaration) {}

  // `new T(parameters...)`.
  template <typename T, typename... Parameters>
  void Constructor() {
    Constructor([](Parameters... args) -> T& { return New<T>(std::forward<Parameters>(args)...); });
  }
  // `make` returns a reference to the new object.
  template <typename Callable>
  void Constructor(Callable make) {
    Add(Kind::kConstructor, {}, internal::FunctionNative(std::move(make)));
  }

  template <typename Callable>
  void Method(std::string_view name, Callable method) {
    Add(Kind::kMethod, name, internal::MethodNative(std::move(method)));
  }
  // A method that has no use for `this`.
  template <typename Callable>
  void Function(std::string_view name, Callable function) {
    Add(Kind::kMethod, name, internal::FunctionNative(std::move(function)));
  }
  // A method that is always called on `object`, which must outlive the realm's script.
  template <typename T, typename Result, typename... P>
  void Function(std::string_view name, Result (T::*method)(P...), T& object) {
    Function(name, [&object, method](P... args) -> Result {
      return (object.*method)(std::forward<P>(args)...);
    });
  }
  // A function of the constructor.
  template <typename Callable>
  void Static(std::string_view name, Callable function) {
    Add(Kind::kStatic, name, internal::FunctionNative(std::move(function)));
  }
  template <typename Callable>
  void StaticAttribute(std::string_view name, Callable get) {
    Add(Kind::kStaticAttribute, name, internal::FunctionNative(std::move(get)));
  }

  // On the global object, assigning to a read-only attribute replaces it, as `var innerWidth` does.
  template <typename Getter>
  void Attribute(std::string_view name, Getter get) {
    Add(Kind::kAttribute, name, internal::MethodNative(std::move(get)));
  }
  template <typename Getter, typename Setter>
  void Attribute(std::string_view name, Getter get, Setter set) {
    Add(Kind::kAttribute, name, internal::MethodNative(std::move(get)),
        internal::MethodNative(std::move(set)));
  }
  // A read-only attribute that shows a data member.
  template <typename T, typename Type>
  void Field(std::string_view name, Type T::*field) {
    Attribute(name, [field](T& self) -> const Type& { return self.*field; });
  }

  void Constant(std::string_view name, double value);

  // A writable property that holds what `make` returns. On the global object, it is made when
  // script first names it.
  template <typename Callable>
  void Lazy(std::string_view name, Callable make) {
    Add(Kind::kLazy, name, internal::FunctionNative(std::move(make)));
  }

  // `get` takes the object and an index, and returns null past the end, so that `list[0]` need not
  // count a live list. Also makes the object iterable.
  template <typename Length, typename Getter>
  void Indexed(Length length, Getter get) {
    using Self = internal::SelfType<Getter>;
    SetIndexed({[length](Object& self) -> size_t {
                  return internal::Apply(length, static_cast<Self&>(self));
                },
                [get](Object& self, size_t index) {
                  return Value::From(internal::Apply(get, static_cast<Self&>(self), index));
                }});
  }
  // With Indexed: forEach, entries, keys and values.
  void ArrayIterable();
  void Named(NamedProperties properties);

  // forEach, entries, keys, values and for-of, as on Headers. `get` takes the object and an index,
  // and returns an optional pair.
  template <typename Getter>
  void PairIterable(Getter get) {
    using Self = internal::SelfType<Getter>;
    SetPairIterable([get](Object& self, size_t index) -> std::optional<std::pair<Value, Value>> {
      const auto pair = internal::Apply(get, static_cast<Self&>(self), index);
      if (!pair) return std::nullopt;
      return std::pair(Value::From(pair->first), Value::From(pair->second));
    });
  }
  using PairGetter = std::function<std::optional<std::pair<Value, Value>>(Object&, size_t)>;

  // Lets structured clone copy, or transfer, these objects. `take` returns a Reviver.
  template <typename Callable>
  void Serializable(Callable take) {
    SetSerializer(TakeFromObject(std::move(take)));
  }
  template <typename Callable>
  void Transferable(Callable take) {
    SetTransferrer(TakeFromObject(std::move(take)));
  }
  using Taker = std::function<Reviver(Object&)>;

  // The members belong to the global object itself, not to a prototype. Say this first.
  void OnGlobalObject();

  enum class Kind {
    kConstructor,
    kMethod,
    kStatic,
    kAttribute,
    kStaticAttribute,
    kConstant,
    kLazy,
  };

 private:
  template <typename Callable>
  static Taker TakeFromObject(Callable take) {
    return [take](Object& self) -> Reviver {
      return internal::Apply(take, static_cast<internal::SelfType<Callable>&>(self));
    };
  }

  // Takes ownership of the natives.
  void Add(Kind kind, std::string_view name, Native* native, Native* setter = nullptr);
  void SetIndexed(IndexedProperties properties);
  void SetPairIterable(PairGetter get);
  void SetSerializer(Taker take);
  void SetTransferrer(Taker take);

  Declaration& declaration_;
};

using Declare = std::function<void(Members&)>;

// Gives the global object a constructor for each interface, made when script first names it.
void ExposeInterface(const InterfaceBase& interface, const char* other_name = nullptr);
template <typename... Interfaces>
void Expose(const Interfaces&... interfaces) {
  (ExposeInterface(interfaces), ...);
}

// Takes back a global that script has not named yet.
void Withdraw(std::string_view name);

// Adds members to an interface in this realm, as Web IDL's `partial interface` does.
void Extend(const InterfaceBase& interface, Declare declare);
// Adds members to the global object.
void ExtendGlobal(const Declare& declare);

// A plain object that holds functions, such as `console`.
Value NewNamespace(const char* name, const Declare& declare);

Value ConstructorOf(const InterfaceBase& interface);
Value PrototypeOf(const InterfaceBase& interface);

}  // namespace script
