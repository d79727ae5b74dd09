#pragma once

#include <functional>
#include <initializer_list>

#include "script/convert.h"

// The ways in which the Streams standard uses promises and script's callbacks.
namespace web {

using PromiseStep = std::function<void(const script::Value&)>;
using PromiseMapper = std::function<script::Value(const script::Value&)>;

// "Upon fulfillment" and "upon rejection". Either step may be null.
void Upon(const script::Promise& promise, PromiseStep fulfilled, PromiseStep rejected);
// "The result of reacting to". A null step passes the result on.
script::Promise React(const script::Promise& promise, PromiseMapper fulfilled,
                      PromiseMapper rejected = nullptr);
script::Value Undefined(const script::Value& ignored);
// A promise for what `steps` returns or throws.
script::Promise PromiseOf(absl::FunctionRef<script::Value()> steps);

script::Value NewTypeError(std::string_view message);
// {value, done}
script::Value NewIteratorResult(const script::Value& value, bool done);

// A promise that an object keeps, and settles later.
class PromiseSlot {
 public:
  bool empty() const { return promise_.is_undefined(); }
  script::Promise get() const { return script::Promise(promise_.get()); }
  script::Promise Renew();
  // Empties the slot.
  script::Promise Take() { return script::Promise(std::exchange(promise_, {}).get()); }

  // Rejects the promise, or a new one if that has settled. Nobody need be listening.
  void RejectQuietly(const script::Value& reason);

  void Trace(script::Tracer& tracer) const { tracer.Visit(promise_); }

 private:
  script::Traced promise_;
};

// A method of an object that script gave, such as an underlying source's `pull`. It may be missing.
class ScriptMethod {
 public:
  ScriptMethod() = default;
  // Throws if the member is neither undefined nor a function.
  ScriptMethod(const script::Value& object, const char* name);

  explicit operator bool() const { return !function_.is_undefined(); }
  script::Value Call(std::initializer_list<script::Value> arguments) const;
  // What it throws becomes a rejection.
  script::Promise CallForPromise(std::initializer_list<script::Value> arguments) const;

  void Trace(script::Tracer& tracer) const { tracer.Visit(object_, function_); }

 private:
  const char* name_ = "";
  script::Traced object_;
  script::Traced function_;
};

}  // namespace web
