#include "renderer_proc/web/streams/promise_steps.h"

#include "base/strings.h"
#include "script/native.h"

namespace web {
namespace {

using script::Promise;
using script::Value;

Value AsFunction(PromiseMapper mapper) {
  if (!mapper) return {};
  return script::NewFunction(
      "stream step", [mapper = std::move(mapper)](const Value& value) { return mapper(value); });
}

PromiseMapper AsMapper(PromiseStep step) {
  return [step = std::move(step)](const Value& value) {
    if (step) step(value);
    return Value();
  };
}

}  // namespace

void Upon(const Promise& promise, PromiseStep fulfilled, PromiseStep rejected) {
  React(promise, AsMapper(std::move(fulfilled)), AsMapper(std::move(rejected)));
}

Promise React(const Promise& promise, PromiseMapper fulfilled, PromiseMapper rejected) {
  return promise.Then(AsFunction(std::move(fulfilled)), AsFunction(std::move(rejected)));
}

Value Undefined(const Value& /*ignored*/) { return {}; }

Promise PromiseOf(absl::FunctionRef<Value()> steps) {
  try {
    return Promise::Resolved(steps());
  } catch (const script::Exception& exception) {
    return Promise::Rejected(exception.value());
  }
}

Value NewTypeError(std::string_view message) {
  return script::NewError(script::ErrorType::kTypeError, message);
}

Value NewIteratorResult(const Value& value, bool done) {
  Value result = Value::NewObject();
  result.Define("done", Value::From(done));
  result.Define("value", value);
  return result;
}

Promise PromiseSlot::Renew() {
  promise_ = Promise::New();
  return get();
}

void PromiseSlot::RejectQuietly(const Value& reason) {
  if (empty() || get().state() != Promise::State::kPending) Renew();
  get().MarkAsHandled();
  get().Reject(reason);
}

ScriptMethod::ScriptMethod(const Value& object, const char* name)
    : name_(name), object_(object), function_(script::Dictionary(object).Get(name)) {
  if (*this && !function_.get().is_function()) {
    throw script::TypeError(base::StrCat(name, " must be a function or undefined"));
  }
}

Value ScriptMethod::Call(std::initializer_list<Value> arguments) const {
  if (!*this) return {};
  const base::JsLane lane("stream callback", name_);
  return function_.get().Apply(lane, object_, std::span(arguments.begin(), arguments.end()));
}

Promise ScriptMethod::CallForPromise(std::initializer_list<Value> arguments) const {
  return PromiseOf([&] { return Call(arguments); });
}

}  // namespace web
