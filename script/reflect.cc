#include "script/reflect.h"

#include "base/strings.h"
#include "js/MapAndSet.h"
#include "js/PropertyDescriptor.h"
#include "js/Proxy.h"
#include "js/Symbol.h"
#include "js/experimental/TypedData.h"
#include "script/convert.h"
#include "script/internal/spidermonkey.h"

namespace script {

using internal::Check;
using internal::Context;
using internal::HandleOf;
using internal::Local;
using internal::ObjectOf;
using internal::ToUtf8;
using internal::ValueOf;

namespace {

JS::PropertyKey IdOf(const Value& key) {
  JS::RootedId id(Context());
  Check(JS_ValueToId(Context(), HandleOf(key), &id));
  return id;
}

Builtin BuiltinOfClass(js::ESClass builtin) {
  switch (builtin) {
    case js::ESClass::Array:
      return Builtin::kArray;
    case js::ESClass::ArrayBuffer:
      return Builtin::kArrayBuffer;
    case js::ESClass::Error:
      return Builtin::kError;
    case js::ESClass::Date:
      return Builtin::kDate;
    case js::ESClass::RegExp:
      return Builtin::kRegExp;
    case js::ESClass::Map:
      return Builtin::kMap;
    case js::ESClass::Set:
      return Builtin::kSet;
    case js::ESClass::Promise:
      return Builtin::kPromise;
    case js::ESClass::Arguments:
      return Builtin::kArguments;
    case js::ESClass::Number:
    case js::ESClass::String:
    case js::ESClass::Boolean:
    case js::ESClass::BigInt:
      return Builtin::kBoxedPrimitive;
    default:
      return Builtin::kOther;
  }
}

}  // namespace

std::optional<FunctionSource> SourceOf(const Value& value) {
  if (!value.is_object() || !JS_ObjectIsFunction(ObjectOf(value))) return {};
  const JS::RootedFunction function(Context(), JS_GetObjectFunction(ObjectOf(value)));
  const JS::RootedScript script(Context(), JS_GetFunctionScript(Context(), function));
  const char* url = script ? JS_GetScriptFilename(script) : nullptr;
  if (!url || std::string_view(url) == "self-hosted") return {};
  // This knows the name in `const f = () => {}`. Failing that it guesses a path, such as "f/<".
  JSString* shown = JS_GetFunctionDisplayId(function);
  std::string name = shown ? ToUtf8(shown) : "";
  if (name.find_first_of("/<") != std::string::npos) name.clear();
  return FunctionSource{std::move(name), url,
                        static_cast<int>(JS_GetScriptBaseLineNumber(Context(), script))};
}

std::string DescribeFunction(const Value& value) {
  const std::optional<FunctionSource> source = SourceOf(value);
  if (!source) return {};
  return base::StrCat(source->name, source->name.empty() ? "" : " ",
                      source->url.substr(source->url.rfind('/') + 1), ":", source->line);
}

Builtin BuiltinOf(const Value& object) {
  if (object.is_function()) return Builtin::kFunction;
  const Local local(object);
  if (JS_IsTypedArrayObject(local)) return Builtin::kTypedArray;
  if (JS_IsArrayBufferViewObject(local)) return Builtin::kDataView;
  const std::string_view class_name = JS::GetClass(local)->name;
  if (class_name == "WeakMap" || class_name == "WeakSet") return Builtin::kWeakCollection;
  if (js::IsProxy(local) && !js::IsScriptedProxy(local) && !object.object()) {
    const Value tag = object.Get("Symbol.toStringTag");
    if (tag == Value::From("Module")) return Builtin::kModuleNamespace;
  }
  js::ESClass builtin = js::ESClass::Other;
  Check(JS::GetBuiltinClass(Context(), local, &builtin));
  return BuiltinOfClass(builtin);
}

Value WithoutProxies(const Value& object) {
  JSObject* inner = ObjectOf(object);
  while (inner && js::IsScriptedProxy(inner)) inner = js::GetProxyTargetObject(inner);
  return ValueOf(JS::ObjectOrNullValue(inner));
}

std::optional<OwnProperty> GetOwnProperty(const Value& object, const Value& key) {
  const JS::RootedId id(Context(), IdOf(key));
  JS::Rooted<mozilla::Maybe<JS::PropertyDescriptor>> found(Context());
  Check(JS_GetOwnPropertyDescriptorById(Context(), Local(object), id, &found));
  if (found.isNothing()) return std::nullopt;
  if (found->isDataDescriptor()) return OwnProperty{key, ValueOf(found->value())};
  return OwnProperty{key, {}, found->getter() != nullptr, found->setter() != nullptr};
}

std::vector<Value> OwnKeys(const Value& object, Indices indices) {
  JS::RootedIdVector ids(Context());
  Check(js::GetPropertyKeys(Context(), Local(object), JSITER_OWNONLY | JSITER_SYMBOLS, &ids));
  std::vector<Value> keys;
  for (size_t i = 0; i < ids.length(); ++i) {
    if (indices == Indices::kInclude || !ids[i].isInt())
      keys.push_back(ValueOf(js::IdToValue(ids[i])));
  }
  return keys;
}

Value GetPrototype(const Value& object) {
  JS::RootedObject prototype(Context());
  Check(JS_GetPrototype(Context(), Local(object), &prototype));
  return ValueOf(JS::ObjectOrNullValue(prototype));
}

std::vector<Value> EntriesOf(const Value& map_or_set) {
  const bool is_map = BuiltinOf(map_or_set) == Builtin::kMap;
  JS::RootedValue iterator(Context());
  Check((is_map ? JS::MapEntries : JS::SetValues)(Context(), Local(map_or_set), &iterator));
  std::vector<Value> entries;
  ValueOf(iterator).ForEach([&](const Value& entry) {
    entries.push_back(is_map ? entry.Get(0U) : entry);
    if (is_map) entries.push_back(entry.Get(1U));
  });
  return entries;
}

Value Unbox(const Value& boxed_primitive) {
  return ValueOf(JS::GetReservedSlot(ObjectOf(boxed_primitive), 0));
}

std::string SymbolToString(const Value& symbol) {
  const JS::RootedSymbol rooted(Context(), internal::FromRaw(symbol.raw()).toSymbol());
  JSString* description = JS::GetSymbolDescription(rooted);
  return base::StrCat("Symbol(", description ? ToUtf8(description) : "", ")");
}

std::string FunctionToString(const Value& function) {
  if (!JS_ObjectIsFunction(ObjectOf(function))) return {};
  const JS::RootedFunction rooted(Context(), JS_GetObjectFunction(ObjectOf(function)));
  return ToUtf8(Check(JS_DecompileFunction(Context(), rooted)));
}

Value SymbolFor(std::string_view key) {
  const JS::RootedString string(Context(), internal::NewString(key));
  return ValueOf(JS::SymbolValue(Check(JS::GetSymbolFor(Context(), string))));
}

Value GetProperty(const Value& object, const Value& key) {
  const JS::RootedId id(Context(), IdOf(key));
  JS::RootedValue result(Context());
  Check(JS_GetPropertyById(Context(), Local(object), id, &result));
  return ValueOf(result);
}

}  // namespace script
