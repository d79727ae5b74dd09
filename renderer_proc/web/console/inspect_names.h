#pragma once

#include <optional>
#include <string>
#include <vector>

#include "script/reflect.h"

// What Inspect calls each kind of object.
namespace web {

// "Point {", "Map(2) {", "[".
std::string OpeningOf(const script::Value& object, script::Builtin kind, bool is_list);
// "[Object]", "[Array]", "[Point]".
std::string NameWhenTooDeep(const script::Value& object, script::Builtin kind);

// A function, date or regular expression. Empty for anything else.
std::string DescribeLeaf(const script::Value& object, script::Builtin kind);
std::string DescribeBoxed(const script::Value& object, const std::string& primitive);
std::string DescribeError(const script::Value& error);

bool IsPrototypeOfItsClass(const script::Value& object);

// Nodes and the global object have too many attributes to list, and reading some forces a layout.
std::optional<std::string> DescribeBriefly(const script::Value& object);
// A NodeList and its kind.
bool IsPlatformList(const script::Value& object);
// The attributes of an Event, a URL and their kind, which are getters of their prototypes.
std::vector<script::Value> AttributesOf(const script::Value& object);

}  // namespace web
