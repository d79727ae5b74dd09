#include "js/Promise.h"

#include "script/internal/spidermonkey.h"
#include "script/value.h"

namespace script {

using internal::Check;
using internal::Context;
using internal::HandleOf;
using internal::Local;
using internal::ObjectOf;
using internal::ValueOf;

Promise Promise::New() { return Promise(ValueOf(Check(JS::NewPromiseObject(Context(), nullptr)))); }

Promise Promise::Resolved(const Value& value) {
  return Promise(ValueOf(Check(JS::CallOriginalPromiseResolve(Context(), HandleOf(value)))));
}

Promise Promise::Rejected(const Value& reason) {
  return Promise(ValueOf(Check(JS::CallOriginalPromiseReject(Context(), HandleOf(reason)))));
}

void Promise::Resolve(const Value& value) const {
  Check(JS::ResolvePromise(Context(), Local(*this), HandleOf(value)));
}

void Promise::Reject(const Value& reason) const {
  Check(JS::RejectPromise(Context(), Local(*this), HandleOf(reason)));
}

Promise Promise::Then(const Value& on_fulfilled, const Value& on_rejected) const {
  const JS::RootedObject fulfilled(Context(), ObjectOf(on_fulfilled));
  const JS::RootedObject rejected(Context(), ObjectOf(on_rejected));
  return Promise(
      ValueOf(Check(JS::CallOriginalPromiseThen(Context(), Local(*this), fulfilled, rejected))));
}

Promise::State Promise::state() const {
  return static_cast<State>(JS::GetPromiseState(Local(*this)));
}

Value Promise::result() const { return ValueOf(JS::GetPromiseResult(Local(*this))); }

bool Promise::is_handled() const { return JS::GetPromiseIsHandled(Local(*this)); }

uint64_t Promise::id() const { return JS::GetPromiseID(Local(*this)); }

void Promise::MarkAsHandled() const { Check(JS::SetAnyPromiseIsHandled(Context(), Local(*this))); }

}  // namespace script
