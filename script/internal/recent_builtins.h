#pragma once

#include <string_view>

namespace script::internal {

// Defines the built-ins that V8 has and this engine lacks. Each is a small native function that
// compiles its file in builtins/ when it is first called.
void InstallRecentBuiltins();

// Made by the build.
std::string_view EmbeddedScript(std::string_view file_name);

}  // namespace script::internal
