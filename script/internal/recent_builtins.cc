#include "script/internal/recent_builtins.h"

#include <array>

#include "base/strings.h"
#include "js/Realm.h"
#include "script/engine.h"
#include "script/internal/realm.h"

namespace script::internal {
namespace {

struct Group {
  // Whose methods they are, and the name under which the file exports them.
  const char* holder;
  const char* file;
  // Each name is followed by the function's `length`.
  std::string_view methods;
  bool waits_to_be_named = false;
};

constexpr std::array<Group, 14> kGroups = {{
    {"Array.prototype", "collections",
     "findLast1 findLastIndex1 toReversed0 toSorted1 toSpliced2 with2"},
    {"Uint8Array.prototype.__proto__", "collections",
     "findLast1 findLastIndex1 toReversed0 toSorted1 with2"},
    {"Array", "collections", "fromAsync1"},
    {"Object", "collections", "groupBy2"},
    {"Map", "collections", "groupBy2"},
    {"Map.prototype", "collections", "getOrInsert2 getOrInsertComputed2"},
    {"Set.prototype", "collections",
     "union1 intersection1 difference1 symmetricDifference1 isSubsetOf1 isSupersetOf1 "
     "isDisjointFrom1"},
    {"Promise", "small", "withResolvers0 try1"},
    {"Error", "small", "captureStackTrace2 isError1"},
    {"String.prototype", "small", "isWellFormed0 toWellFormed0"},
    {"RegExp", "small", "escape1"},
    {"ArrayBuffer.prototype", "small", "transfer0"},
    {"WebAssembly", "wasm", "compile1 instantiate1 compileStreaming1 instantiateStreaming1", true},
    {"Iterator.prototype", "iterators",
     "map1 filter1 take1 drop1 flatMap1 reduce1 toArray0 forEach1 some1 every1 find1"},
}};

// A function's reserved slots.
constexpr size_t kGroupSlot = 0;
constexpr size_t kTargetSlot = 1;

// Where the files' exports are kept, in the global object's reserved slots.
constexpr size_t kFilesSlot = 1;

Value Load(const char* file) {
  JSObject* global = ObjectOf(Global());
  if (JS::GetReservedSlot(global, kFilesSlot).isUndefined()) {
    JS::SetReservedSlot(global, kFilesSlot, HandleOf(Value::NewObject()));
  }
  const Value files = ValueOf(JS::GetReservedSlot(global, kFilesSlot));
  if (files.Get(file).is_undefined()) {
    constexpr std::array kParameters = {"module"};
    const Value module = Value::NewObject();
    const Source source = {.text = EmbeddedScript(base::StrCat(file, ".js")),
                           .url = base::StrCat("builtin:", file)};
    CompileFunction(source, "", kParameters).Call(base::JsLane("built-ins", file), Value(), module);
    files.Define(file, module.Get("exports"));
  }
  return files.Get(file);
}

bool Forward(JSContext* cx, unsigned count, JS::Value* values) {
  const JS::CallArgs args = JS::CallArgsFromVp(count, values);
  return Guard([&] {
    if (js::GetFunctionNativeReserved(&args.callee(), kTargetSlot).isString()) {
      const Group& group =
          kGroups[js::GetFunctionNativeReserved(&args.callee(), kGroupSlot).toInt32()];
      const std::string name =
          ToUtf8(js::GetFunctionNativeReserved(&args.callee(), kTargetSlot).toString());
      const Value target = Load(group.file).Get(group.holder).Get(name);
      js::SetFunctionNativeReserved(&args.callee(), kTargetSlot, HandleOf(target));
    }
    const JS::RootedValue target(cx, js::GetFunctionNativeReserved(&args.callee(), kTargetSlot));
    Check(JS::Call(cx, args.thisv(), target, args, args.rval()));
  });
}

Value FindHolder(std::string_view path) {
  if (path == "Iterator.prototype") return ValueOf(Check(JS::GetRealmIteratorPrototype(Context())));
  Value holder = Global();
  for (const std::string_view name : base::Split(path, '.')) holder = holder.Get(name);
  return holder;
}

void Install(const Group& group) {
  const Value holder = FindHolder(group.holder);
  for (const std::string_view method : base::SplitOnWhitespace(group.methods)) {
    const std::string_view name = method.substr(0, method.size() - 1);
    const Key key(name);
    JSObject* function = JS_GetFunctionObject(
        Check(js::NewFunctionByIdWithReserved(Context(), Forward, method.back() - '0', 0, key)));
    js::SetFunctionNativeReserved(function, kGroupSlot, JS::NumberValue(&group - kGroups.data()));
    js::SetFunctionNativeReserved(function, kTargetSlot, js::IdToValue(key));
    holder.Define(name, ValueOf(function), kHidden);
  }
}

}  // namespace

void DidMakeStandardClass(JS::HandleId name) {
  if (!name.isString()) return;
  for (const Group& group : kGroups) {
    if (group.waits_to_be_named && ToUtf8(name.toString()) == group.holder) Install(group);
  }
}

void InstallRecentBuiltins() {
  for (const Group& group : kGroups) {
    if (!group.waits_to_be_named) Install(group);
  }
  Realm::Current().ExposeValue("Iterator", [] { return Load("iterators").Get("Iterator"); });
}

}  // namespace script::internal
