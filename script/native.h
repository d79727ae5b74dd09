#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "script/convert.h"

// Turns a C++ function into one that script can call. Its signature says how each argument is
// converted, how many are required, and what comes back.
namespace script {

// One call from script.
class Call {
 public:
  Call(Raw* values, size_t count) : values_(values), count_(count) {}

  size_t count() const { return count_; }
  // Undefined when left out. Errors of conversion name the argument last asked for.
  Handle Argument(size_t index);
  size_t last_argument() const { return last_argument_; }
  // `this`, where undefined means the global object. Throws unless it has the interface.
  Object& Self(const InterfaceBase& interface) const;
  void Return(Raw result) { result_ = result, has_result_ = true; }

  bool has_result() const { return has_result_; }
  Raw result() const { return result_; }

 private:
  Raw* values_;  // The engine's: the callee, `this`, then the arguments.
  size_t count_;
  size_t last_argument_ = 0;
  bool has_result_ = false;
  Raw result_ = {};
};

class Native {
 public:
  Native(size_t required_arguments, bool returns_promise)
      : required_arguments_(required_arguments), returns_promise_(returns_promise) {}
  virtual ~Native() = default;

  virtual void Invoke(Call& call) const = 0;
  size_t required_arguments() const { return required_arguments_; }
  bool returns_promise() const { return returns_promise_; }

 private:
  size_t required_arguments_;
  bool returns_promise_;
};

namespace internal {

template <typename... Types>
struct List {};

// The parameters of a callable. Those of a member function start with its object.
template <typename Callable>
struct Signature {
  using Operator = Signature<decltype(&Callable::operator())>;
  using Result = typename Operator::Result;
  using Parameters = typename Operator::OwnParameters;
};
template <typename R, typename... P>
struct Signature<R (*)(P...)> {
  using Result = R;
  using Parameters = List<P...>;
};
template <typename R, typename Class, typename... P>
struct Signature<R (Class::*)(P...)> {
  using Result = R;
  using Parameters = List<Class&, P...>;
  using OwnParameters = List<P...>;
};
template <typename R, typename Class, typename... P>
struct Signature<R (Class::*)(P...) const> : Signature<R (Class::*)(P...)> {};

template <typename T>
constexpr bool kIsRest = false;
template <typename T>
constexpr bool kIsRest<Rest<T>> = true;

template <typename T>
constexpr bool kIsOptional = kIsRest<T> || DictionaryStruct<T> || std::is_same_v<T, Dictionary>;
template <typename T>
constexpr bool kIsOptional<std::optional<T>> = true;

template <typename... P>
constexpr size_t CountRequired() {
  size_t seen = 0;
  size_t required = 0;
  ((++seen, required = kIsOptional<std::remove_cvref_t<P>> ? required : seen), ...);
  return required;
}

template <typename T>
decltype(auto) ConvertArgument(Call& call, size_t index) {
  if constexpr (kIsRest<T>) {
    T rest;
    for (; index < call.count(); ++index) {
      rest.push_back(Converter<typename T::value_type>::FromJs(call.Argument(index)));
    }
    return rest;
  } else {
    return Converter<T>::FromJs(call.Argument(index));
  }
}

template <typename Callable, typename... Args>
decltype(auto) Apply(const Callable& callable, Args&&... args) {
  if constexpr (std::is_member_function_pointer_v<Callable>) {
    return std::invoke(callable, static_cast<Args&&>(args)...);
  } else {
    return callable(static_cast<Args&&>(args)...);
  }
}

// A struct, because only braces promise that arguments are converted from left to right.
struct CallInOrder {
  template <typename Callable, typename... Args>
  CallInOrder(Call& call, const Callable& callable, Args&&... args) {
    using Result = std::remove_cvref_t<typename Signature<Callable>::Result>;
    if constexpr (std::is_void_v<Result>) {
      Apply(callable, static_cast<Args&&>(args)...);
    } else {
      call.Return(Converter<Result>::ToJs(Apply(callable, static_cast<Args&&>(args)...)));
    }
  }
};

// `Self` is void for a function that ignores `this`.
template <typename Callable, typename Self, typename Indices, typename... P>
class BoundNative;
template <typename Callable, typename Self, size_t... Index, typename... P>
class BoundNative<Callable, Self, std::index_sequence<Index...>, P...> final : public Native {
 public:
  explicit BoundNative(Callable callable)
      : Native(CountRequired<P...>(),
               std::is_same_v<typename Signature<Callable>::Result, Promise>),
        callable_(std::move(callable)) {}

  void Invoke(Call& call) const override {
    if constexpr (std::is_void_v<Self>) {
      CallInOrder{call, callable_, ConvertArgument<std::remove_cvref_t<P>>(call, Index)...};
    } else {
      CallInOrder{call, callable_, static_cast<Self&>(call.Self(InterfaceOf<Self>())),
                  ConvertArgument<std::remove_cvref_t<P>>(call, Index)...};
    }
  }

 private:
  Callable callable_;
};

// These return a bare pointer, which the receiver owns, to spare each signature a unique_ptr.
template <typename Callable, typename... P>
Native* NewFunctionNative(Callable callable, List<P...> /*parameters*/) {
  return new BoundNative<Callable, void, std::index_sequence_for<P...>, P...>(std::move(callable));
}
template <typename Callable, typename Self, typename... P>
Native* NewMethodNative(Callable callable, List<Self&, P...> /*parameters*/) {
  return new BoundNative<Callable, Self, std::index_sequence_for<P...>, P...>(std::move(callable));
}
template <typename Callable>
Native* FunctionNative(Callable callable) {
  return NewFunctionNative(std::move(callable), typename Signature<Callable>::Parameters());
}
template <typename Callable>
Native* MethodNative(Callable callable) {
  return NewMethodNative(std::move(callable), typename Signature<Callable>::Parameters());
}

template <typename Self, typename... P>
Self* FirstOf(List<Self&, P...>);
// The class that a callable takes as its first parameter.
template <typename Callable>
using SelfType =
    std::remove_pointer_t<decltype(FirstOf(typename Signature<Callable>::Parameters()))>;

Function NewFunction(std::string_view name, Native* native);

}  // namespace internal

// A function for script that calls `callable`, which lives until the function is collected. Its
// parameters may be left out.
template <typename Callable>
Function NewFunction(std::string_view name, Callable callable) {
  return internal::NewFunction(name, internal::FunctionNative(std::move(callable)));
}

// In a constructor: new.target.
Value CurrentNewTarget();
// In any binding: how many arguments script gave, for the few APIs that tell that from undefined.
size_t CurrentArgumentCount();

}  // namespace script
