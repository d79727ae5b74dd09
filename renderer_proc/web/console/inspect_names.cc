#include "renderer_proc/web/console/inspect_names.h"

#include <cmath>

#include "base/strings.h"
#include "renderer_proc/web/console/inspect.h"
#include "renderer_proc/web/console/inspect_layout.h"
#include "script/convert.h"

namespace web {
namespace {

using base::StrCat;
using script::Builtin;
using script::Value;

Value OwnValue(const Value& object, const char* name) {
  const std::optional<script::OwnProperty> property =
      script::GetOwnProperty(object, Value::From(name));
  return property ? property->value : Value();
}

std::string StringOrEmpty(const Value& value) {
  return value.is_string() ? value.As<std::string>() : "";
}

// Nothing for an object without a prototype.
std::optional<std::string> ClassNameOf(const Value& object) {
  for (Value each = script::GetPrototype(object); each.is_object();
       each = script::GetPrototype(each)) {
    const Value constructor = OwnValue(each, "constructor");
    if (!constructor.is_function()) continue;
    std::string name = StringOrEmpty(constructor.Get("name"));
    if (!name.empty()) return name;
  }
  return std::nullopt;
}

// "Map(2) ", "Object [Generator] ", "[Object: null prototype] ".
std::string PrefixOf(const Value& object, std::string_view fallback, std::string_view size = {}) {
  const std::optional<std::string> name = ClassNameOf(object);
  std::string prefix =
      name ? StrCat(*name, size, " ") : StrCat("[", fallback, size, ": null prototype] ");
  const std::string tag = StringOrEmpty(object.Get("Symbol.toStringTag"));
  if (!tag.empty() && tag != name.value_or(std::string(fallback))) prefix += "[" + tag + "] ";
  return prefix;
}

bool Is(const Value& value, std::string_view interface_name) {
  const script::Object* object = value.object();
  const script::InterfaceBase* each = object ? &object->interface() : nullptr;
  while (each && each->name != interface_name) each = each->parent;
  return each != nullptr;
}

std::string FunctionLabel(const Value& function) {
  const std::string name = StringOrEmpty(function.Get("name"));
  const std::string source = script::FunctionToString(function);
  if (source.starts_with("class") && function.is_constructor()) {
    const Value parent = script::GetPrototype(function);
    const std::string parent_name = parent.is_object() ? StringOrEmpty(parent.Get("name")) : "";
    return StrCat("[class ", name.empty() ? "(anonymous)" : name,
                  parent_name.empty() ? "" : " extends ", parent_name, "]");
  }
  return StrCat("[", ClassNameOf(function).value_or("Function"),
                name.empty() ? " (anonymous)" : ": ", name, "]");
}

std::string DescribeNode(const Value& node) {
  if (Is(node, "CharacterData")) {
    return StrCat(StringOrEmpty(node.Get("nodeName")), " ", Quote(StringOrEmpty(node.Get("data"))));
  }
  if (!Is(node, "Element")) return StringOrEmpty(node.Get("nodeName"));
  std::string tag = "<" + StringOrEmpty(node.Get("localName"));
  node.Get("attributes").ForEach([&](const Value& attribute) {
    base::StrAppend(tag, " ", StringOrEmpty(attribute.Get("name")), "=\"",
                    StringOrEmpty(attribute.Get("value")), "\"");
  });
  return tag + ">";
}

}  // namespace

std::string OpeningOf(const Value& object, Builtin kind, bool is_list) {
  const auto size = [&](const char* name) {
    return "(" + object.Get(name).As<std::string>() + ")";
  };
  if (kind == Builtin::kArguments) return "[Arguments] {";
  if (is_list) {
    const std::string prefix = PrefixOf(object, "Array", size("length"));
    return prefix == "Array" + size("length") + " " ? "[" : prefix + "[";
  }
  if (kind == Builtin::kMap) return PrefixOf(object, "Map", size("size")) + "{";
  if (kind == Builtin::kSet) return PrefixOf(object, "Set", size("size")) + "{";
  if (IsError(object) || kind == Builtin::kFunction || kind == Builtin::kDate ||
      kind == Builtin::kRegExp || kind == Builtin::kBoxedPrimitive) {
    return "{";
  }
  const std::string prefix =
      PrefixOf(object, kind == Builtin::kModuleNamespace ? "Module" : "Object");
  return prefix == "Object " ? "{" : prefix + "{";
}

std::string NameWhenTooDeep(const Value& object, Builtin kind) {
  const std::string prefix = PrefixOf(object, kind == Builtin::kArray ? "Array" : "Object");
  const std::string_view name = base::Trim(prefix);
  return name.starts_with('[') ? std::string(name) : StrCat("[", name, "]");
}

std::string DescribeLeaf(const Value& object, Builtin kind) {
  if (kind == Builtin::kFunction) return FunctionLabel(object);
  if (kind == Builtin::kRegExp) return object.As<std::string>();
  if (kind != Builtin::kDate) return {};
  if (std::isnan(script::Unbox(object).As<double>())) return "Invalid Date";
  return object.Get("toISOString").Call(base::JsLane("inspect"), object).As<std::string>();
}

std::string DescribeBoxed(const Value& object, const std::string& primitive) {
  return StrCat("[", ClassNameOf(object).value_or("Object"), ": ", primitive, "]");
}

std::string DescribeError(const Value& error) {
  std::string text = std::string(base::Trim(StringOrEmpty(error.Get("stack"))));
  if (text.empty()) text = script::Exception(error).message();
  // The stack of a subclass that sets no name starts with plain "Error".
  const std::string name = ClassNameOf(error).value_or("");
  if (name.ends_with("Error") && text.starts_with("Error") && !text.starts_with(name)) {
    text.replace(0, std::string_view("Error").size(), name);
  }
  return text.find("\n    at ") == std::string::npos ? "[" + text + "]" : text;
}

bool IsPrototypeOfItsClass(const Value& object) {
  const Value constructor = OwnValue(object, "constructor");
  return constructor.is_function() && constructor.Get("prototype") == object;
}

std::optional<std::string> DescribeBriefly(const Value& object) {
  if (object == script::Global()) return PrefixOf(object, "Object") + "{ ... }";
  if (Is(object, "Node")) return DescribeNode(object);
  return std::nullopt;
}

bool IsPlatformList(const Value& object) {
  return object.object() && !Is(object, "CSSStyleDeclaration") && object.is_iterable() &&
         object.Get("length").is_number();
}

std::vector<Value> AttributesOf(const Value& object) {
  std::vector<Value> names;
  if (!object.object() || IsError(object)) return names;
  if (Is(object, "CSSStyleDeclaration")) return {Value::From("cssText")};
  for (Value each = script::GetPrototype(object); each.is_object();
       each = script::GetPrototype(each)) {
    for (const Value& key : script::OwnKeys(each)) {
      const std::optional<script::OwnProperty> property = script::GetOwnProperty(each, key);
      // Offsets are measured on demand, and a body's stream is made on demand.
      const std::string name = StringOrEmpty(key);
      const bool is_costly =
          name.starts_with("offset") || name.starts_with("layer") || name == "body";
      if (property && property->has_getter && !is_costly) names.push_back(key);
    }
  }
  return names;
}

}  // namespace web
