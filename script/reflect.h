#pragma once

#include <optional>
#include <string>
#include <vector>

#include "script/value.h"

// Looks inside values, for the console and the trace, without running any script.
namespace script {

struct FunctionSource {
  std::string name;
  std::string url;
  int line = 0;
};
// Nothing unless it is a function written in JavaScript.
std::optional<FunctionSource> SourceOf(const Value& value);
// "onClick app.js:12". Otherwise empty.
std::string DescribeFunction(const Value& value);

enum class Builtin {
  kOther,
  kArray,
  kTypedArray,
  kArrayBuffer,
  kDataView,
  kFunction,
  kError,
  kDate,
  kRegExp,
  kMap,
  kSet,
  kWeakCollection,
  kPromise,
  kBoxedPrimitive,
  kArguments,
  kModuleNamespace,
};
// A proxy counts as kOther.
Builtin BuiltinOf(const Value& object);

// The object behind any number of `new Proxy`. Null for a revoked one.
Value WithoutProxies(const Value& object);

struct OwnProperty {
  Value key;  // A string, an index or a symbol.
  Value value;
  bool has_getter = false;
  bool has_setter = false;
};
std::optional<OwnProperty> GetOwnProperty(const Value& object, const Value& key);
// The enumerable ones, symbols too.
enum class Indices { kInclude, kLeaveOut };
std::vector<Value> OwnKeys(const Value& object, Indices indices = Indices::kInclude);
Value GetPrototype(const Value& object);

// A Map's keys and values in turn, or a Set's values.
std::vector<Value> EntriesOf(const Value& map_or_set);
Value Unbox(const Value& boxed_primitive);

// As String(value) does for a symbol, and Function.prototype.toString for a function.
std::string SymbolToString(const Value& symbol);
std::string FunctionToString(const Value& function);
// Symbol.for(key).
Value SymbolFor(std::string_view key);
// object[key], which may run a getter.
Value GetProperty(const Value& object, const Value& key);

}  // namespace script
