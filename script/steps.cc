#include "script/steps.h"

#include "js/CompilationAndEvaluation.h"
#include "js/GlobalObject.h"
#include "js/RealmOptions.h"
#include "js/Wrapper.h"
#include "script/internal/compile.h"
#include "script/internal/realm.h"
#include "script/internal/recent_builtins.h"

// The engine's debugger has only a JavaScript interface, and must live in a realm of its own. So
// builtins/steps.js does the work there, and these are the two functions that it is given.
namespace script {

using internal::Check;
using internal::Context;
using internal::Guard;

namespace {

// What a trace record's text may hold.
constexpr size_t kMaxStepSize = size_t{8} << 10;

constexpr JSClass kDebuggerGlobalClass = {"Object", JSCLASS_GLOBAL_FLAGS,
                                          &JS::DefaultGlobalClassOps};

// write(kind, json) returns false, having written nothing, if the step is too large.
bool WriteStep(JSContext* /*context*/, unsigned count, JS::Value* values) {
  const JS::CallArgs args = JS::CallArgsFromVp(count, values);
  return Guard([&] {
    const std::string kind = internal::ToUtf8(args[0].toString());
    const std::string json = internal::ToUtf8(args[1].toString());
    const bool fits = json.size() <= kMaxStepSize;
    if (fits) trace::Mark(trace::MarkKind::kCodeStep, {.name = kind, .detail = json});
    args.rval().setBoolean(fits);
  });
}

// interfaceOf(object) is the name of its C++ interface, or undefined.
bool NameInterface(JSContext* /*context*/, unsigned count, JS::Value* values) {
  const JS::CallArgs args = JS::CallArgsFromVp(count, values);
  return Guard([&] {
    const Object* object = internal::GetWrapped(js::UncheckedUnwrap(&args[0].toObject()));
    args.rval().set(object ? JS::StringValue(internal::NewString(object->interface().name))
                           : JS::UndefinedValue());
  });
}

}  // namespace

void RecordSteps() {
  JSContext* cx = Context();
  JS::RootedValue page(cx, internal::FromRaw(Global().raw()));
  const JS::RootedObject global(
      cx, Check(JS_NewGlobalObject(cx, &kDebuggerGlobalClass, nullptr, JS::DontFireOnNewGlobalHook,
                                   JS::RealmOptions())));
  const JSAutoRealm in_debugger(cx, global);
  Check(JS_DefineDebuggerObject(cx, global));
  Check(JS_DefineFunction(cx, global, "write", WriteStep, 2, 0));
  Check(JS_DefineFunction(cx, global, "interfaceOf", NameInterface, 1, 0));
  Check(JS_WrapValue(cx, &page) && JS_SetProperty(cx, global, "page", page));

  // A debugger that has hooks lives as long as what it watches.
  const Source source = {.text = internal::EmbeddedScript("steps.js"), .url = "builtin:steps"};
  internal::CompilerInput input(source);
  JS::RootedValue result(cx);
  Check(JS::Evaluate(cx, input.options, input.text, &result));
}

}  // namespace script
