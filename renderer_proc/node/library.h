#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "script/convert.h"

// The JavaScript files in lib/, each compiled when it is first needed.
namespace node {

class Files;
class NodeScope;

void InstallLibrary(NodeScope& scope, Files& files, std::string working_directory);

// The exports of lib/NAME.js.
script::Value RequireLibrary(std::string_view name);

template <typename... Args>
script::Value CallLibrary(std::string_view name, const char* function, const Args&... args) {
  const script::Value exports = RequireLibrary(name);
  return exports.Get(function).Call(base::JsLane("Node's library", function), exports, args...);
}

// Made by the build.
std::string_view EmbeddedScript(std::string_view file_name);

}  // namespace node
